#!/usr/bin/env python3
"""Give an installed package all that it needs to run elsewhere: libraries, Qt's plugins, fonts and their licences.

bundle.py CONDA_PREFIX PACKAGE_FOLDER
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLUGINS = [
    "iconengines/libqsvgicon.so",
    "imageformats/libqsvg.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforms/libqoffscreen.so",
    "platforms/libqxcb.so",
]
FONTS = {
    "fonts-inter": [f"opentype/inter/Inter-{weight}.otf" for weight in ("Regular", "Medium", "SemiBold")],
    "fonts-jetbrains-mono": ["truetype/jetbrains-mono/JetBrainsMono-Regular.ttf"],
}
# For the packages that come without the text of their licence: those of Debian that have it.
LICENSED_LIKE = {
    "libfreetype6": "libfreetype6",
    "libgcc": "libgcc-s1",
    "libsqlite": "libsqlite3-0",
    "libstdcxx": "libstdc++6",
    "utfcpp": "libutfcpp-dev",
}
UNWINDER = "libgcc_s.so.1"  # A process must have only one, so it keeps its name.
ONLY_DATA = "libicudata"
PRIVATE = "opscope_"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def needed_by(binary: Path) -> list[str]:
    return output_of("patchelf", "--print-needed", binary).split()


def symbols_of(library: Path) -> set[str]:
    """Those that it defines, without the names of its versions."""
    rows = [line.split() for line in output_of("nm", "--dynamic", "--defined-only", library).splitlines()]
    return {name.split("@")[0] for _, kind, name in rows if kind != "A"}


def search_in(binary: Path, folders: Iterable[Path]) -> None:
    """An RPATH, unlike a RUNPATH, comes before the user's LD_LIBRARY_PATH."""
    paths = ":".join(f"$ORIGIN/{os.path.relpath(folder, binary.parent)}" for folder in folders)
    output_of("patchelf", "--force-rpath", "--set-rpath", paths, binary)


class Bundle:
    def __init__(self, prefix: Path, package: Path) -> None:
        self.prefix, self.package = prefix, package
        self.libraries, self.share = package / "lib", package / "share/opscope"
        self.taken: set[Path] = set()

    def take(self, source: Path, target: Path) -> Path:
        self.taken.add(source.resolve())
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)
        return target

    def take_library(self, source: Path, target: Path) -> Path:
        output_of("strip", "--strip-debug", self.take(source, target))
        return target

    def closure_of(self, binaries: list[Path]) -> set[str]:
        """What the prefix lacks is glibc's."""
        names: set[str] = set()
        while binaries:
            found = {name for one in binaries for name in needed_by(one) if (self.prefix / "lib" / name).exists()}
            found -= names
            names |= found
            binaries = [self.prefix / "lib" / name for name in found]
        return names

    def add_for_program(self) -> None:
        """Its libraries keep their names and symbols, so that Qt can be replaced."""
        binaries = [self.package / "bin/opscope"]
        binaries += [
            self.take_library(self.prefix / "lib/qt6/plugins" / name, self.libraries / "plugins" / name)
            for name in PLUGINS
        ]
        binaries += [
            self.take_library(self.prefix / "lib" / name, self.libraries / name) for name in self.closure_of(binaries)
        ]
        for binary in binaries:
            search_in(binary, [self.libraries])
        (self.package / "bin/qt.conf").write_text("[Paths]\nPrefix = ..\nPlugins = lib/plugins\n", "utf-8")

    def add_for_module(self) -> None:
        """It shares its process with other builds of protobuf or libstdc++, so its own get names that no other has."""
        module, folder = self.package / "_core.abi3.so", self.package / "_core.libs"
        names = {name for name in self.closure_of([module]) if not name.startswith((ONLY_DATA, UNWINDER))}
        copies = [self.take_library(self.prefix / "lib" / name, folder / (PRIVATE + name)) for name in names]
        with tempfile.NamedTemporaryFile("w") as renaming:
            renaming.writelines(f"{symbol} {PRIVATE}{symbol}\n" for symbol in set().union(*map(symbols_of, copies)))
            renaming.flush()
            for binary in [module, *copies]:
                output_of("patchelf", "--rename-dynamic-symbols", renaming.name, binary)
                pairs = [("--replace-needed", name, PRIVATE + name) for name in names & set(needed_by(binary))]
                output_of("patchelf", "--set-soname", binary.name, *(word for pair in pairs for word in pair), binary)
                search_in(binary, [folder, self.libraries])

    def add_data(self) -> None:
        self.take(ROOT / "packaging/portable/fonts.conf", self.share / "fonts/fonts.conf")
        for package, fonts in FONTS.items():
            self.take(Path("/usr/share/doc", package, "copyright"), self.share / "licences" / package / "copyright")
            for font in fonts:
                self.take(Path("/usr/share/fonts", font), self.share / "fonts" / Path(font).name)
        keyboards = self.prefix / "share/X11/xkb"
        for table in filter(Path.is_file, keyboards.resolve().rglob("*")):
            self.take(table, self.share / "xkb" / table.relative_to(keyboards.resolve()))
        shutil.copytree(ROOT / "docs", self.share / "docs")
        for name in ("README.md", "LICENSE"):
            self.take(ROOT / name, self.share / name)

    def add_licences(self) -> None:
        """Of each package that a file was taken from, and of those that are compiled in."""
        lines = ["These come unchanged from conda-forge, but for where they look for each other.", ""]
        for path in sorted((self.prefix / "conda-meta").glob("*.json")):
            about = json.loads(path.read_text("utf-8"))
            used = any(self.prefix.resolve() / file in self.taken for file in about["files"])
            if not used and about["name"] not in ("nlohmann_json", "utfcpp"):
                continue
            info = Path(about["link"]["source"], "info")
            home = json.loads((info / "about.json").read_text("utf-8")).get("home", "")
            lines.append(f"{about['name']} {about['version']} ({about['build']}): {about['license']}. {home}")
            target = self.share / "licences" / about["name"]
            if (info / "licenses").is_dir():
                shutil.copytree(info / "licenses", target)
            else:
                self.take(Path("/usr/share/doc", LICENSED_LIKE[about["name"]], "copyright"), target / "copyright")
        self.take(Path("/usr/share/common-licenses/GPL-3"), self.share / "licences/GPL-3")
        (self.share / "licences/README").write_text("\n".join(lines) + "\n", "utf-8")


def main() -> None:
    bundle = Bundle(*map(Path, sys.argv[1:3]))
    bundle.add_for_program()
    bundle.add_for_module()
    bundle.add_data()
    bundle.add_licences()


if __name__ == "__main__":
    main()
