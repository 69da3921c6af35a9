import re

from harness import ROOT, CommandTest

COMMANDS = ["", "solve", "batch", "reach", "matrix", "map", "map edit", "plugin", "plugin check"]
OTHER_COMMANDS = ["plugin list", "map put", "map list", "map show", "map prepare", "map export", "map remove"]
MANUAL = (ROOT / "docs/command.md").read_text(encoding="utf-8")


class Help(CommandTest):
    def test_examples_in_help_work(self):
        for command in COMMANDS:
            examples = re.findall(
                r"^  astar ([a-z].*)$", self.astar(f"{command} --help").stdout, re.MULTILINE
            )
            self.assertTrue(examples)
            for example in examples:
                self.astar(example)

    def test_the_manual_has_every_option(self):
        for command in COMMANDS + OTHER_COMMANDS:
            for option in re.findall(r"--[a-z-]+", self.astar(f"{command} --help").stdout):
                self.assertTrue(re.search(f"{option}(?![a-z-])", MANUAL), f"{option} is not in the manual")
