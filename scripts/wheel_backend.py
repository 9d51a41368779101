"""maturin's build backend, with the `hanoi` command added to the wheel.

maturin packs a module or a program, not both. The command is a program of its own, since it has its
own allocator and signal handlers, and starts ten times as fast as an interpreter.

`pip install . --config-settings profile=dev` builds both without optimisation.
"""

import json
import shutil
import subprocess
from pathlib import Path

import maturin

SCRIPTS = Path("target/wheel/scripts")


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, str] | None = None,
    metadata_directory: str | None = None,
) -> str:
    settings = dict(config_settings or {})
    profile = settings.pop("profile", None)
    if profile:
        settings["maturin.build-args"] = f"--profile {profile}"
    SCRIPTS.mkdir(parents=True, exist_ok=True)
    shutil.copy(build_command(profile or "release"), SCRIPTS)
    return maturin.build_wheel(wheel_directory, settings, metadata_directory)


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    SCRIPTS.mkdir(parents=True, exist_ok=True)
    return maturin.build_sdist(sdist_directory, config_settings)


def build_command(profile: str) -> str:
    """Gives the path of the program."""
    build = ["cargo", "build", "--locked", "--profile", profile, "--message-format=json-render-diagnostics"]
    messages = subprocess.run(build, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    return next(str(path) for line in messages if (path := json.loads(line).get("executable")))
