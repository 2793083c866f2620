"""What gets installed: the wheel, and the lists of dependencies."""

import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from lecture6.course.contents import built_in_files

ROOT = Path(__file__).parents[1]


def test_the_tested_versions_suit_pyproject_and_name_no_host():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    text = (ROOT / "versions.txt").read_text("utf-8")
    assert not re.search(r"://|^-|@", text, re.M)
    pins = re.findall(r"^([\w.-]+)==(\S+)", text, re.M)
    extras = project["optional-dependencies"]
    needs = [n for name, extra in extras.items() if name != "benchmarks" for n in extra]
    for need in map(Requirement, project["dependencies"] + needs):
        pinned = [version for name, version in pins if name == canonicalize_name(need.name)]
        assert pinned or need.name == "lecture6", need
        assert all(version in need.specifier for version in pinned), need


def test_environment_yml_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text("utf-8"))["dependencies"]
    listed = {line.replace("matplotlib-base", "matplotlib") for line in conda + pip["pip"]}
    python = "python" + project["requires-python"]
    assert listed == {*project["dependencies"], python, "pip", "--editable ."}


@pytest.mark.slow
def test_the_wheel_holds_the_whole_course(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    script = (
        "from lecture6 import explore; from lecture6.cli import main as cli;"
        "from lecture6.data import trained;"
        "cli.main(['init', 'copy']); trained.address_model();"
        "explore.sigmoid_curve()._repr_mimebundle_(); print(cli.__file__)"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert str(tmp_path.resolve()) in run.stdout, run.stderr
    assert len(list((tmp_path / "copy").rglob("*.ipynb"))) == len(built_in_files())
    assert (tmp_path / "lecture6/lab_settings/overrides.json").exists()


def test_importing_the_package_loads_no_plots_widgets_or_peers():
    script = "import lecture6, sys; lecture6.check; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"matplotlib", "ipywidgets", "anywidget", "sklearn", "pandas"} & set(loaded)
