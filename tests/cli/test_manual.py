import re

from harness import ROOT, CommandTest

COMMANDS = ["", "solve", "batch", "reach", "matrix", "map", "map edit", "plugin", "plugin check"]
OTHER_COMMANDS = ["plugin list", "map put", "map list", "map show", "map prepare", "map export", "map remove"]
MANUAL = (ROOT / "docs/command.md").read_text(encoding="utf-8")


class Manual(CommandTest):
    def run_examples(self, text):
        examples = re.findall(r"^(?:  |\$ )?astar ([a-z].*)$", text, re.MULTILINE)
        self.assertTrue(examples)
        for example in examples:
            self.astar(example.split(" #")[0])

    def tearDown(self):
        for kept in self.replies("map list"):
            self.astar(f"map remove {kept['name']}")

    def test_examples_in_help_work(self):
        for command in COMMANDS:
            self.run_examples(self.astar(f"{command} --help").stdout)

    def test_examples_in_the_manual_work(self):
        self.run_examples(MANUAL)

    def test_the_manual_has_every_option(self):
        for command in COMMANDS + OTHER_COMMANDS:
            for option in re.findall(r"--[a-z-]+", self.astar(f"{command} --help").stdout):
                self.assertTrue(re.search(f"{option}(?![a-z-])", MANUAL), f"{option} is not in the manual")
