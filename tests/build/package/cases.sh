#!/usr/bin/env bash
# Runs the case that the argument names, in a temporary folder. CMakeLists.txt sets the upper-case variables.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset CXXFLAGS LD_LIBRARY_PATH CMAKE_BUILD_TYPE

# With these options CMake finds none of the system's headers and libraries.
bare_system=(-DCMAKE_FIND_ROOT_PATH="$work/nothing"
    -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY)

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip_without() {
    command -v "$1" >/dev/null || { echo "Skipped: $1 is not installed"; exit 77; }
}

# expect_output TEXT COMMAND...
expect_output() {
    local output
    output=$("${@:2}") || fail "${*:2} exited with $?: $output"
    [[ $output == *"$1"* ]] || fail "${*:2} did not print '$1' but: $output"
}

# expect_cmake_error TEXT CMAKE_ARGUMENT...
expect_cmake_error() {
    ! cmake "${@:2}" >log 2>&1 || fail "cmake ${*:2} succeeded"
    tr -s ' \n' ' ' <log | grep -F -- "$1" >/dev/null || fail "cmake did not say '$1' but: $(cat log)"
}

built_with() {
    cmake -N -LA "$BUILD" | grep -iE "^RETICK_$1:BOOL=(on|1|true|yes)$" >/dev/null
}

# build_example NAME PREFIX FLAGS: builds a copy of demo/examples/NAME against an installed package.
build_example() {
    cp -R "$root/demo/examples/$1" .
    cmake -S "$1" -B "$1/build" -DCMAKE_PREFIX_PATH="$work/$2" -DCMAKE_CXX_FLAGS="$3 -O0"
    grep -q "^retick_DIR:PATH=$work/$2/" "$1/build/CMakeCache.txt" || fail "another retick was found"
    cmake --build "$1/build"
}

# expect_features_by_pkg_config PREFIX FLAGS TEXT
expect_features_by_pkg_config() {
    export PKG_CONFIG_PATH=$work/$1/$LIBDIR/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    expect_output "$VERSION" pkg-config --modversion retick-net
    expect_output "-ffp-contract=off" pkg-config --cflags retick-net
    build_by_pkg_config "$here/features.cpp" features "$2"
    [[ $(./features) == "$3" ]] || fail "the features are '$(./features)', not '$3'"
}

# build_by_pkg_config SOURCE PROGRAM FLAGS
build_by_pkg_config() {
    # shellcheck disable=SC2046,SC2086 # these are lists of options
    "$CXX" -std=c++20 $3 -O0 "$1" -o "$2" $(pkg-config --cflags --libs retick-net) \
        -Wl,-rpath,"$(pkg-config --variable=libdir retick-net)"
}

# build_parent CMAKE_OPTION...: builds a game with retick inside, and checks that nothing else came with it.
build_parent() {
    cp -R "$here/parent" .
    cp "$root/demo/examples/embed/main.cpp" "$here/features.cpp" parent
    cmake -S parent -B build -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
    cmake --build build
    expect_output "in sync" build/embed

    expect_output "Total Tests: 0" ctest --test-dir build -N
    grep -q '^CMAKE_BUILD_TYPE:STRING=$' build/CMakeCache.txt || fail "retick chose the game's build type"
    [[ ! -e build/CPackConfig.cmake ]] || fail "retick set up the game's packages"
    grep '"command"' build/compile_commands.json >commands
    ! grep -E ' -W' commands || fail "warning flags reached the game's build"
    ! grep -E '/(demo|tests)/' commands || fail "the demo or the tests reached the game's build"
    grep -E '/embed\.dir/' commands >game_commands
    grep -q -- ' -ffp-contract=off' game_commands || fail "the game's floats may be fused"
    ! sed 's/ -ffp-contract=off//' game_commands | grep -E ' -f' || fail "retick's code generation flags reached the game"
}

installed() {
    cmake --install "$BUILD" --prefix first >/dev/null
    mv first moved
    build_example embed moved "$BUILD_FLAGS"
    expect_output "in sync" embed/build/embed
    if built_with BUILD_TOOLS; then
        expect_output "retick-inspect" moved/bin/retick-inspect --help
    fi
    if built_with WITH_ENET && [[ -e moved/$LIBDIR/libretick_net.a ]]; then
        expect_cmake_error "Install libenet-dev" -S embed -B embed/build -URETICK_ENET_LIBRARY "${bare_system[@]}"
    fi
}

with_tbb() {
    cmake --install "$BUILD" --prefix prefix >/dev/null
    local configure=(-DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_CXX_FLAGS="$BUILD_FLAGS -O0")
    cmake -S "$here/with_tbb" -B build "${configure[@]}"
    cmake --build build
    expect_output "256 entities" build/game

    configure+=(-DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON)
    expect_cmake_error "Install libtbb-dev" -S "$here/with_tbb" -B build "${configure[@]}"
    cmake -S "$root/demo/examples/embed" -B embed "${configure[@]}"
}

with_content() {
    skip_without pkg-config
    cmake --install "$BUILD" --prefix prefix >/dev/null
    local example=$root/demo/examples/tiled configure=(-DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_CXX_FLAGS="$BUILD_FLAGS -O0")
    cmake -S "$here/with_content" -B build "${configure[@]}" -DEXAMPLE="$example"
    cmake --build build
    expect_output "11 gold" build/game "$example/data"
    export PKG_CONFIG_PATH=$work/prefix/$LIBDIR/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    # shellcheck disable=SC2046,SC2086 # these are lists of options
    "$CXX" $BUILD_FLAGS $(find build/CMakeFiles/game.dir -name '*.o') -o game $(pkg-config --libs retick-content)

    configure+=(-DCMAKE_DISABLE_FIND_PACKAGE_EXPAT=ON)
    expect_cmake_error "install libexpat1-dev" -S "$here/with_content" -B build "${configure[@]}"
    cmake -S "$root/demo/examples/embed" -B embed "${configure[@]}"
}

tarball() {
    skip_without pkg-config
    cpack --config "$BUILD/CPackConfig.cmake" -G TGZ -B packed
    mkdir unpacked
    tar -xzf packed/retick-"$VERSION"-*.tar.gz -C unpacked --strip-components=1
    rm -r packed
    build_example embed unpacked "$BUILD_FLAGS"
    expect_output "in sync" embed/build/embed

    local features=$VERSION
    ! built_with WITH_ENET || features+=" enet"
    ! built_with WITH_ZSTD || features+=" zstd"
    expect_features_by_pkg_config unpacked "$BUILD_FLAGS" "$features"
    build_by_pkg_config embed/main.cpp game "$BUILD_FLAGS"
    expect_output "$(embed/build/embed)" ./game
}

# It stops at retick-snapshot, since Debian has no static ENet.
static_link() {
    skip_without pkg-config
    [[ $BUILD_FLAGS != *-fsanitize* ]] || { echo "Skipped: a sanitizer cannot be linked statically"; exit 77; }
    cmake --install "$BUILD" --prefix prefix >/dev/null
    [[ -e prefix/$LIBDIR/libretick_net.a ]] || { echo "Skipped: the libraries are shared"; exit 77; }
    export PKG_CONFIG_PATH=$work/prefix/$LIBDIR/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    # shellcheck disable=SC2046,SC2086 # these are lists of options
    "$CXX" -std=c++20 $BUILD_FLAGS -O0 -static "$root/demo/examples/snapshots.cpp" -o game \
        $(pkg-config --static --cflags --libs retick-snapshot)
    expect_output "after the rollback" ./game
}

old_xxhash() {
    printf '#include "%s/xxhash.h"\n#undef XXH_VERSION_MINOR\n#define XXH_VERSION_MINOR 7\n' "$XXHASH_INCLUDE" >xxhash.h
    ! "$CXX" -std=c++20 -fsyntax-only -isystem . -I"$root"/{core/include,snapshot/include,snapshot/src} \
        "$root/snapshot/src/hash/xxh3.cpp" 2>log || fail "xxHash 0.7 was accepted"
    expect_output "needs xxHash 0.8 or later" cat log
}

deb() {
    skip_without dpkg-shlibdeps
    skip_without file
    cpack --config "$BUILD/CPackConfig.cmake" -G DEB -B .
    dpkg-deb --extract libretick-dev_"$VERSION"_*.deb unpacked
    [[ -f unpacked/usr/include/retick/net/session.hpp ]] || fail "the headers are missing"
    [[ -f unpacked/usr/$LIBDIR/cmake/retick/retick-config.cmake ]] || fail "the CMake package is missing"

    local depends module
    depends=$(dpkg-deb --field libretick-dev_*.deb Depends)
    echo "Depends: $depends"
    dpkg-checkbuilddeps -I -d "$depends" /dev/null || fail "this system, which built it, could not install it"
    ! built_with BUILD_TOOLS || [[ $depends == *libc6* ]] || fail "what retick-inspect needs is missing"
    # Debian's own records say which package has each library that a game must link.
    while read -r module; do
        [[ $module == retick-* ]] && continue
        expect_output "$(dpkg-query --search "$(pkg-config --variable=pcfiledir "$module")/$module.pc" | cut -d: -f1)" echo "$depends"
    done < <(sed -n 's/^Requires: //p' "unpacked/usr/$LIBDIR"/pkgconfig/*.pc | tr , '\n' | grep .)
}

added_folder() {
    build_parent -DRETICK_FOLDER="$root" -DRETICK_WITH_ENET=OFF -DRETICK_WITH_ZSTD=OFF
    [[ $(build/features) == "$VERSION" ]] || fail "the features are $(build/features)"
    cmake --install build --prefix prefix
    [[ ! -e prefix ]] || fail "retick installed itself with the game"
}

fetched() {
    skip_without git
    skip_without pkg-config
    mkdir origin
    cp -R "$root"/{CMakeLists.txt,cmake,core,snapshot,net,content,physics,navigation,tools,demo,tests} origin
    export GIT_CONFIG_GLOBAL=/dev/null
    git -C origin init -q -b main
    git -C origin add .
    git -C origin -c user.name=test -c user.email= commit -q -m "The working tree"

    build_parent -DRETICK_URL="file://$work/origin" -DBUILD_SHARED_LIBS=ON -DRETICK_INSTALL=ON \
        -DRETICK_BUILD_TOOLS=ON -DRETICK_WITH_ENCRYPTION=OFF \
        -DCMAKE_INSTALL_LIBDIR="$LIBDIR" "${bare_system[@]}" -DXXHASH_INCLUDE="$XXHASH_INCLUDE" \
        -DENET="$ENET" -DENET_INCLUDE="$ENET_INCLUDE" -DZSTD="$ZSTD" -DZSTD_INCLUDE="$ZSTD_INCLUDE"
    grep -q "$work/build/enet/include .*/retick_net\.dir/" commands || fail "the game's ENet headers went unused"

    cmake --install build --prefix first >/dev/null
    mv first moved
    rm -r build
    expect_output "retick-inspect" moved/bin/retick-inspect --help
    expect_features_by_pkg_config moved "" "$VERSION enet zstd"
    build_example tutorial moved ""
    expect_output "hash" tutorial/build/check
}

# Configures retick for Windows with clang-cl. There is no Windows SDK, so CMake is told not to test the compiler.
clang_cl() {
    skip_without clang-16
    ln -s "$(command -v clang-16)" clang-cl
    printf "set(CMAKE_CXX_%s)\n" "COMPILER_FORCED ON" "COMPILE_FEATURES cxx_std_11 cxx_std_14 cxx_std_17 cxx_std_20" \
        >forced.cmake
    cmake -S "$root" -B build -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER="$work/clang-cl" \
        -Wno-dev -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_TOOLCHAIN_FILE="$work/forced.cmake" \
        -DRETICK_XXHASH_INCLUDE_DIR="$work" -DRETICK_WITH_ZSTD=OFF -DRETICK_WITH_ENET=OFF
    grep '"command"' build/compile_commands.json >commands
    ! grep -E '/(demo|tests)/' commands || fail "a plain build for Windows includes the demo or the tests"

    local options
    options=$(grep -m1 'world\.cpp' commands | grep -oE ' /(Z|G|W|EH|bigobj)[^ ]*')
    echo 'int unused();' >empty.cpp
    # shellcheck disable=SC2086 # a list of options
    ./clang-cl /WX /Zs $options empty.cpp || fail "clang-cl rejects one of:" $options
}

missing_dependencies() {
    local configure=(-S "$root" -B build "${bare_system[@]}" -DRETICK_BUILD_TESTS=OFF -DRETICK_BUILD_DEMO=OFF)
    expect_cmake_error "Install libxxhash-dev" "${configure[@]}"
    configure+=(-DRETICK_XXHASH_INCLUDE_DIR="$work")
    expect_cmake_error "Install libzstd-dev" "${configure[@]}"
    expect_cmake_error "Install libenet-dev" "${configure[@]}" -DRETICK_WITH_ZSTD=OFF
    expect_cmake_error "Install libssl-dev" "${configure[@]}" -DRETICK_WITH_ENET=OFF
    cmake "${configure[@]}" -DRETICK_WITH_ENCRYPTION=OFF
}

# A header that a file includes before all else is compiled alone whenever that file is. Only the rest need
# a run of the compiler.
# shellcheck disable=SC2016 # $2 is for awk
headers_alone() {
    cd "$root"
    find {core,snapshot,net,content,physics,navigation}/include -name '*.hpp' >"$work/headers"
    find {core,snapshot,net,content,physics,navigation,demo,tests} -name '*.cpp' -not -path 'tests/bench/*' | cat - "$work/headers" |
        xargs awk '/^#include/ { print $2; nextfile }' >"$work/first_includes"
    local header
    while read -r header; do
        if ! grep -qF "<${header#*/include/}>" "$work/first_includes"; then
            echo "$header"
            echo "#include <${header#*/include/}>" |
                "$CXX" -std=c++20 -fsyntax-only -Icore/include -Isnapshot/include -Inet/include -I{content,physics,navigation}/include -x c++ -
        fi
    done <"$work/headers"
}

# The standard's C++ headers have no dot in their names. A compiler's own intrinsics are no third party.
no_third_party_includes() {
    grep -rE '^\s*#\s*include' "$root"/{core,core/tbb,snapshot,net,content,physics,navigation,net/transports/webrtc}/include >includes
    ! grep -vE 'include <(retick/[a-z0-9_/]+\.hpp|[a-z_]+|[a-z]*intrin\.h)>' includes || fail "see the lines above"
}

"$1"
