"""retick's C++ libraries for Conan 2: conan create . --build=missing"""

import re
from pathlib import Path
from typing import ClassVar

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout

# Each option, with the packages that it needs.
FEATURES = {
    "enet": ["enet/[>=1.3.17 <2]"],
    "encryption": ["openssl/[>=3 <5]"],
    "zstd": ["zstd/[>=1.5 <2]"],
    "content": ["nlohmann_json/[>=3.9 <4]", "expat/[>=2.5 <3]", "zlib/[>=1.2.11 <2]"],
}


class Retick(ConanFile):
    name = "retick"
    description = "A deterministic entity-component world, with rollback netcode, physics and navigation"
    package_type = "static-library"
    settings = "os", "arch", "compiler", "build_type"
    options: ClassVar = {feature: [True, False] for feature in FEATURES}
    default_options: ClassVar = dict.fromkeys(FEATURES, True)
    generators = "CMakeDeps"
    exports_sources = (
        "CMakeLists.txt",
        *(
            f"{folder}/*"
            for folder in ("cmake", "core", "snapshot", "net", "physics", "navigation", "content", "tools")
        ),
    )

    def set_version(self) -> None:
        header = Path(self.recipe_folder, "core/include/retick/core/version.hpp").read_text()
        self.version = ".".join(re.findall(r"#define RETICK_VERSION_[A-Z]+ (\d+)", header))

    def requirements(self) -> None:
        self.requires("xxhash/[>=0.8.1 <1]")
        for feature, packages in FEATURES.items():
            for package in packages if self.options.get_safe(feature) else []:
                self.requires(package)

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        for feature in FEATURES:
            toolchain.cache_variables[f"RETICK_WITH_{feature.upper()}"] = bool(self.options.get_safe(feature))
        for unwanted in ("BUILD_DEMO", "BUILD_TESTS", "BUILD_TOOLS", "WITH_TBB"):
            toolchain.cache_variables[f"RETICK_{unwanted}"] = False
        toolchain.cache_variables["CMAKE_UNITY_BUILD"] = True
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        # A game uses retick's own CMake package, which has the components and the compiler options.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["lib/cmake/retick"]
