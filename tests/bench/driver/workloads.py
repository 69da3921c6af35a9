"""The maps and queries, and the costs that answers are held to."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

NO_PATH = -1.0


@dataclass(frozen=True)
class Workload:
    name: str
    map: Path
    queries: Path  # the sampled queries, which both sides read
    costs: Sequence[float]
    loading: Sequence[str] = ()  # settings for our programs
    rounding: float = 0  # how far the published costs may be from the truth
    relative: float = 1e-9
    edits: Path | None = None  # for a peer, as bench_changing writes them

    def wrong(self, costs: Sequence[float]) -> int:
        """How many answers differ from the expected ones."""
        return sum(
            abs(cost - expected) > max(self.rounding, self.relative * expected)
            for cost, expected in zip(costs, self.costs, strict=True)
        )


class Data:
    """Samples the data folder's query files into a scratch folder."""

    def __init__(self, folder: Path, scratch: Path, only: Sequence[str]) -> None:
        self.folder = folder
        self.scratch = scratch
        self.only = only

    def grids(self, every: int) -> list[Workload]:
        maps = sorted((self.folder / "movingai").glob("*.map"))
        chosen = [path for path in maps if not self.only or any(part in path.stem for part in self.only)]
        if not chosen:
            raise FileNotFoundError(f"no chosen map is in {self.folder / 'movingai'}")
        return [self._scenario(path, every) for path in chosen]

    def terrain(self, every: int) -> Workload:
        return self._scenario(self.folder / "terrain/battleground.map", every, "terrain=S=3,W=8")

    def terrains(self, every: int) -> list[Workload]:
        """Every map in terrain/. Their files' lengths may be for other prices."""
        maps = sorted((self.folder / "terrain").glob("*.map"))
        return [self._scenario(path, every, "terrain=S=3,W=8") for path in maps]

    def new_york(self, every: int) -> Workload:
        stem = self.folder / "roads/USA-road-d.NY"
        rows = [row for row in Path(f"{stem}.p2p").read_text().splitlines() if row.startswith("q")][::every]
        queries = self.scratch / f"new-york-{every}.p2p"
        queries.write_text("\n".join([f"p aux sp p2p {len(rows)}", *rows, ""]))
        costs = [float(cost) for cost in Path(f"{stem}.costs").read_text().split()][::every]
        return Workload("New York", Path(f"{stem}.gr.gz"), queries, costs, [f"nodes={stem}.co.gz"])

    def _scenario(self, path: Path, every: int, *loading: str) -> Workload:
        header, *rows = Path(f"{path}.scen").read_text().strip().splitlines()
        rows = rows[::every]
        queries = self.scratch / f"{path.stem}-{every}.scen"
        queries.write_text("\n".join([header, *rows, ""]))
        fields = [row.split() for row in rows]
        costs = [NO_PATH if float(row[8]) == 0 and row[4:6] != row[6:8] else float(row[8]) for row in fields]
        two_decimals = all(len(row[8].partition(".")[2]) <= 2 for row in fields)
        return Workload(path.stem, path, queries, costs, loading, 0.01 if two_decimals else 0, 1e-5)
