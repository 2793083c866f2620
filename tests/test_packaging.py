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

from lecture6.course.source import built_in_files
from tools import renew_versions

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


@pytest.mark.slow
def test_the_tested_versions_need_no_compiler_on_any_platform():
    """This asks the package index."""
    text = (ROOT / "versions.txt").read_text("utf-8")
    packages = renew_versions.published(text)
    assert {(each["name"], each["version"]) for each in packages} == renew_versions.pins(text)
    assert renew_versions.without_wheels(packages) == {}


def test_a_missing_wheel_is_found_only_where_it_is_needed():
    def package(name, *tags, **more):
        return {"name": name, "wheels": [{"url": f"/{name}-1-{t}.whl"} for t in tags], **more}

    mac = "sys_platform == 'darwin' and python_full_version < '3.13'"
    packages = [
        package("pure", "py3-none-any"),
        package("both", "cp39-abi3-macosx_10_9_universal2", marker=mac),
        package("arm", "cp39-abi3-macosx_11_0_arm64", "cp312-cp312-macosx_11_0_x86_64", marker=mac),
        package("source", marker="os_name == 'nt' and python_full_version < '3.12'"),
    ]
    assert renew_versions.without_wheels(packages) == {
        ("x86_64-apple-darwin", 11): ["arm"],
        ("x86_64-pc-windows-msvc", 11): ["source"],
    }


def test_binder_moves_notebook_with_jupyterlab_and_copies_files_that_exist():
    script = (ROOT / ".binder/postBuild").read_text("utf-8")
    [install] = re.findall(r"pip install .*-c versions\.txt (.*)", script)
    assert {".", "notebook"} <= set(install.split())
    assert "notebook" in dict(renew_versions.pins((ROOT / "versions.txt").read_text("utf-8")))
    settings, extension = re.findall(r"(?m)^cp (?:-r )?(\S+)", script)
    assert (ROOT / settings).is_file() and (ROOT / extension / "package.json").is_file()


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
