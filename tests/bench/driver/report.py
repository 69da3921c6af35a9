"""Markdown on standard output, and a count of the targets that were missed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field


def number(value: float) -> str:
    """About three digits."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


@dataclass
class Report:
    missed: int = 0
    # Microseconds per query, by map and then by what was run, for the chart.
    times: dict[str, dict[str, float]] = field(default_factory=dict)

    def say(self, text: str = "") -> None:
        print(text, flush=True)

    def row(self, cells: Iterable[str]) -> None:
        self.say(f"| {' | '.join(cells)} |")

    def table(self, columns: Sequence[str]) -> None:
        self.row(columns)
        self.say(f"|---|{'--:|' * (len(columns) - 1)}")

    def targets(self) -> None:
        self.say()
        self.table(["figure", "measured", "target", "result"])

    def at_least(self, figure: str, value: float, target: float, unit: str = "x") -> None:
        self._judge(figure, f"{number(value)}{unit}", f"at least {target:g}{unit}", value >= target)

    def at_most(self, figure: str, value: float, target: float, unit: str = "x") -> None:
        self._judge(
            figure,
            f"{value if isinstance(value, int) else number(value)}{unit}",
            f"at most {target:g}{unit}",
            value <= target,
        )

    def _judge(self, figure: str, measured: str, target: str, met: bool) -> None:
        self.missed += not met
        self.row([figure, measured, target, "met" if met else "MISSED"])
