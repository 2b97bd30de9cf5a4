"""What pyproject.toml cannot say: the optional compiled engine, and files outside the packages.

Set TORTUGA_COMPILE=0 to build pure Python even where there is a C compiler.
"""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

SHIPPED_FOLDERS = {
    "logs/examples": "analyzer/service/example_logs",
    "docs": "dashboards/manual/pages",
}
COMPILED = [
    "analyzer/game/*.py",
    "analyzer/game/cards/*.py",
    "analyzer/game/rules/*.py",
    "analyzer/formats/notation/action_parts.py",
    "analyzer/formats/notation/action_syntax.py",
    "analyzer/formats/notation/assembly.py",
    "analyzer/formats/notation/header_syntax.py",
    "analyzer/formats/notation/lines.py",
    "analyzer/formats/notation/loose_lines.py",
    "analyzer/formats/notation/naming.py",
    "analyzer/formats/notation/quoting.py",
    "analyzer/formats/notation/score_syntax.py",
    "analyzer/formats/notation/splitting.py",
    "analyzer/formats/notation/text_game.py",
    "analyzer/formats/notation/text_writer.py",
    "analyzer/formats/notation/vocabulary.py",
    "analyzer/sim/bots/*.py",
    "analyzer/sim/chance.py",
    "analyzer/sim/match.py",
    "analyzer/sim/sight.py",
    "analyzer/store/facts/builder.py",
    "analyzer/store/facts/habits.py",
    "analyzer/store/facts/outcome.py",
    "analyzer/store/facts/summary.py",
    "analyzer/store/facts/tally.py",
    "analyzer/store/facts/totals.py",
]
# Other code subclasses these modules' classes or reads their annotations. Compiled, it could not.
INTERPRETED = ["__init__.py", "actions.py", "log.py", "problems.py", "state.py"]


class BuildWithShippedFolders(build_py):
    def run(self):
        super().run()
        if not self.editable_mode:
            for source, target in SHIPPED_FOLDERS.items():
                shutil.rmtree(Path(self.build_lib, target), ignore_errors=True)
                shutil.copytree(source, Path(self.build_lib, target))


def compiled_modules():
    # In an editable install, compiled modules would hide every later edit of their source.
    building = {"bdist_wheel", "build", "build_ext"} & set(sys.argv)
    if not building or os.environ.get("TORTUGA_COMPILE") == "0":
        return []
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC")
    if compiler and not shutil.which(compiler.split()[0]):
        return []
    from mypyc.build import mypycify

    paths = {path for pattern in COMPILED for path in Path().glob(pattern)}
    sources = sorted(str(path) for path in paths if path.name not in INTERPRETED)
    # pip builds in an environment that lacks our dependencies.
    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    extensions = mypycify(
        [*options, *sources], opt_level="2", debug_level="0", group_name="analyzer.native"
    )
    for extension in extensions:
        extension.optional = True  # if the compiler fails, the same source runs as it is
    return extensions


setup(ext_modules=compiled_modules(), cmdclass={"build_py": BuildWithShippedFolders})
