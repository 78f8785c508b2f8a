# shellcheck shell=bash disable=SC2154 # root and cores are those of scripts/lib.sh
# Builds libretick with all that it needs inside, for scripts/packages. That leaves out WebRTC, which needs GLib.

mingw='x86_64-w64-mingw32'
library_options=(-G Ninja --log-level=NOTICE -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON
    -DRETICK_BUILD_BINDINGS=ON -DRETICK_WITH_CONTENT=ON -DOPENSSL_USE_STATIC_LIBS=ON -DRETICK_WITH_TBB=OFF
    -DRETICK_BUILD_DEMO=OFF -DRETICK_BUILD_TOOLS=OFF -DRETICK_BUILD_TESTS=OFF -DRETICK_INSTALL=OFF)

# fetch_sources FOLDER: unpacks Debian's source packages there, once, from the mirrors that this system uses.
fetch_sources() (
    [[ ! -e $1/complete ]] || return 0
    rm -rf "$1"
    mkdir -p "$1"/apt/{lists/partial,parts}
    cd "$1" || exit
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >apt/sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o "Dir::Etc::SourceParts=$PWD/apt/parts"
        -o "Dir::State::Lists=$PWD/apt/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= -o APT::Sandbox::User=)
    "${apt[@]}" update
    "${apt[@]}" source libzstd expat openssl
    # ENet 1.3.18 is in Debian 13.
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) trixie main' 'Label: Debian' | sort -u >apt/sources.list
    "${apt[@]}" update
    "${apt[@]}" source enet
    mv enet-*/ enet
    touch complete
)

# build_with_cmake SOURCE_FOLDER BUILD_FOLDER CMAKE_OPTION...
build_with_cmake() {
    cmake -S "$1" -B "$2" -G Ninja --log-level=ERROR -Wno-deprecated -DCMAKE_BUILD_TYPE=Release "${@:3}"
    cmake --build "$2"
}

# build_linux_library WORK_FOLDER RESULT. Debian has static libraries of all but ENet.
build_linux_library() {
    local libraries
    libraries=/usr/lib/$(g++ -print-multiarch)
    fetch_sources "$1/sources"
    build_with_cmake "$1/sources/enet" "$1/linux-enet" -DCMAKE_POSITION_INDEPENDENT_CODE=ON
    cmake -S "$root" -B "$1/linux" "${library_options[@]}" \
        -DCMAKE_SHARED_LINKER_FLAGS="-static-libstdc++ -static-libgcc -Wl,--no-undefined,--exclude-libs,ALL,-z,nodelete" \
        -DRETICK_ENET_INCLUDE_DIR="$1/sources/enet/include" -DRETICK_ENET_LIBRARY="$1/linux-enet/libenet.a" \
        -DRETICK_ZSTD_LIBRARY="$libraries/libzstd.a" \
        -DEXPAT_LIBRARY="$libraries/libexpat.a" -DZLIB_LIBRARY="$libraries/libz.a"
    cmake --build "$1/linux" --target retick_c
    strip -o "$2" "$1/linux/lib/libretick.so"
} >&2

# Debian has only zlib for Windows. The rest is built once, in about five minutes.
build_windows_dependencies() {
    local prefix=$1 sources=$2 cross=(--toolchain "$root/cmake/toolchains/windows.cmake")
    [[ ! -e $prefix/complete ]] || return 0
    rm -rf "$prefix"
    mkdir -p "$prefix"/{lib,include,share/cmake}
    cp -r /usr/include/{xxhash.h,nlohmann} "$sources"/{enet/include/enet,libzstd-*/lib/zstd*.h} "$prefix/include"
    cp -r /usr/share/cmake/nlohmann_json "$prefix/share/cmake"

    build_with_cmake "$sources/enet" "$prefix/enet" "${cross[@]}"
    build_with_cmake "$sources"/libzstd-*/build/cmake "$prefix/zstd" "${cross[@]}" \
        -DZSTD_{BUILD_SHARED,BUILD_PROGRAMS,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
    cp "$prefix"/{enet/libenet.a,zstd/lib/libzstd.a} "$prefix/lib"
    # Debian's patches need it to have a value, as it has in the build that Debian itself uses.
    sed -i 's/^#cmakedefine XML_DTD$/& 1/' "$sources"/expat-*/expat/expat_config.h.cmake
    build_with_cmake "$sources"/expat-*/expat "$prefix/expat" "${cross[@]}" \
        -DEXPAT_{SHARED_LIBS,BUILD_TOOLS,BUILD_EXAMPLES,BUILD_TESTS,BUILD_DOCS}=OFF
    cmake --install "$prefix/expat" --prefix "$prefix"
    (
        cd "$sources"/openssl-*/ || exit
        ./Configure mingw64 --cross-compile-prefix="$mingw-" CC=gcc-posix --prefix="$prefix" --libdir=lib \
            no-{shared,module,dso,engine,legacy,tests,autoload-config,comp,cms,ct,ocsp,srp,ts,ui-console}
        make -s -j "$cores" install_dev
    )
    touch "$prefix/complete"
}

# build_windows_library WORK_FOLDER RESULT
build_windows_library() {
    local prefix=$1/windows-dependencies
    fetch_sources "$1/sources" >&2
    build_windows_dependencies "$prefix" "$1/sources" >&2
    cmake -S "$root" -B "$1/windows" "${library_options[@]}" --toolchain "$root/cmake/toolchains/windows.cmake" \
        -DCMAKE_STAGING_PREFIX="$prefix" -DCMAKE_CXX_FLAGS=-DXML_STATIC -DZLIB_LIBRARY="/usr/$mingw/lib/libz.a" >&2
    cmake --build "$1/windows" --target retick_c >&2
    "$mingw-strip" -o "$2" "$1/windows/bin/retick.dll"
}

# Those who ship the library must pass these on.
write_notices() {
    local package
    for package in libenet-dev libzstd-dev libssl-dev libexpat1-dev zlib1g-dev libxxhash-dev nlohmann-json3-dev \
        mingw-w64-common; do
        printf '==== %s\n\n' "${package%-dev}"
        cat "/usr/share/doc/$package/copyright"
    done
    printf '==== Apache License 2.0, which OpenSSL is under\n'
    cat /usr/share/common-licenses/Apache-2.0
}
