# shellcheck shell=bash disable=SC2034 # the variables are for the scripts that source this
# Shared by the scripts beside it. Everything here writes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

cores=$(getconf _NPROCESSORS_ONLN)
test_jobs=$((cores + 1)) # the tests on real processes mostly wait

library_packages=(g++ cmake ninja-build pkg-config libxxhash-dev libzstd-dev libenet-dev libssl-dev)
demo_packages=(libcli11-dev nlohmann-json3-dev)
content_packages=(nlohmann-json3-dev libexpat1-dev zlib1g-dev)
fuzz_packages=(clang-16 libclang-rt-16-dev libgtest-dev libgmock-dev)
window_packages=(libsdl2-dev libimgui-dev libstb-dev fonts-dejavu-core)
aarch64_packages=(g++-aarch64-linux-gnu qemu-user)
windows_packages=(gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix wine wine64)
wasm_packages=(emscripten nodejs)
internet_packages=(libnice-dev libusrsctp-dev libsoup-3.0-dev glib-networking libboost-dev)
test_network_packages=(coturn nftables iproute2 procps openssl faketime nodejs)
browser_packages=(chromium firefox-esr fonts-dejavu-core)
binding_packages=(gcc luajit lua-unit lua-socket love libgl1-mesa-dri libgl1 xvfb xauth xdotool libgtest-dev libgmock-dev)
internet_options=(-DRETICK_WITH_WEBRTC=ON -DRETICK_BUILD_ROOMS=ON)

# Installs the Debian packages that are missing. Without apt it names them, and lets the build find out.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Install these packages as root, then run this again: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

need_test_packages() {
    need_packages "${library_packages[@]}" "${demo_packages[@]}" "${content_packages[@]}" "${window_packages[@]}" \
        libgtest-dev libgmock-dev libtbb-dev libbox2d-dev liblua5.4-dev git dpkg-dev file xvfb xdotool
}

# Installs what the package.json in the folder $1 names. The packages are kept under build/, and the folder gets a link
# to them, so that no search of the source tree finds their files.
need_node_modules() {
    local folder=$root/$1 store=$root/build/npm/${1##*/}
    need_packages nodejs
    command -v npm >/dev/null || need_packages npm
    if ! cmp -s "$folder/package.json" "$store/installed.json"; then
        mkdir -p "$store"
        cp "$folder/package.json" "$store"
        (cd "$store" && npm install --no-package-lock --no-audit --no-fund --ignore-scripts >&2)
        cp "$folder/package.json" "$store/installed.json"
    fi
    ln -sfn "$store/node_modules" "$folder/node_modules"
}

need_test_network() {
    # Debian would start it at once, as a relay that anyone may use.
    if [[ -d /run/systemd/system ]] && ! command -v turnserver >/dev/null; then
        echo "Masking coturn.service before installing it. 'systemctl unmask coturn' undoes that." >&2
        if ((EUID == 0)); then systemctl mask coturn; else sudo systemctl mask coturn; fi
    fi
    need_packages "${test_network_packages[@]}"
}

# Runs a command among the hosts of tests/internet/network.sh, with no way out to any other. When it ends, so do all
# their processes and namespaces. A user who is not root needs user namespaces.
in_own_network() {
    local as_root=()
    ((EUID == 0)) || as_root=(--map-root-user)
    PATH=$PATH:/usr/sbin:/sbin unshare "${as_root[@]}" --net --pid --mount-proc --kill-child \
        bash "$root/tests/internet/network.sh" "$@"
}

# build PRESET "TARGET..." [CMAKE_OPTION...]
build() {
    local preset=$1 targets
    read -ra targets <<<"$2"
    shift 2
    cmake -S "$root" --preset "$preset" --log-level=NOTICE "$@" >&2
    cmake --build "$root/build/$preset" --target "${targets[@]}" >&2
}

# As build, with the preset of a cross compiler, which must not see the rest of the host's include folder.
cross_build() {
    need_packages cmake ninja-build libxxhash-dev
    local include=$root/build/$1/include
    mkdir -p "$include"
    cp -p /usr/include/xxhash.h "$include"
    build "$@" "-DRETICK_XXHASH_INCLUDE_DIR=$include"
}

# Runs a command that starts Windows programs. Wine gets a prefix of its own and opens no window. Afterwards its
# server is stopped and the prefix, which takes 700 MB, is removed.
with_wine() (
    export WINEPREFIX=$root/build/wine-prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    unset DISPLAY WAYLAND_DISPLAY
    trap 'wineserver --kill || true; wineserver --wait || true; rm -rf "$WINEPREFIX"' EXIT
    mkdir -p "$WINEPREFIX"
    # Started apart, Wine's services do not hold the command's output open.
    wineserver --persistent=60 </dev/null &>/dev/null
    wineboot --init </dev/null &>/dev/null
    "$@"
)

use_debian_emscripten() {
    export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
}

# Sets entt_options to the CMake options that find EnTT, which Debian lacks. Fetches it if micromamba is there.
find_entt() {
    local prefix=$root/build/entt
    if [[ ! -d $prefix/include/entt ]] && command -v micromamba >/dev/null; then
        echo "Installing EnTT 3.16 from conda-forge into $prefix" >&2
        micromamba create -y -q --no-deps -p "$prefix" -c conda-forge entt=3.16 >&2 ||
            echo "EnTT could not be installed" >&2
    fi
    entt_options=("-DEnTT_ROOT=$prefix")
}

# need_from_conda PROGRAM PACKAGE [FOLDER]: puts PROGRAM on the path. If it is missing, conda-forge has it in that folder
# of that package. The path gets only a link, or CMake would take the libraries that lie beside it.
need_from_conda() {
    local prefix=$root/build/conda/$1 links=$root/build/conda/links
    [[ :$PATH: == *":$links:"* ]] || export PATH=$PATH:$links
    if ! command -v "$1" >/dev/null; then
        if ! command -v micromamba >/dev/null; then
            echo "Install $1, or else micromamba, which fetches it" >&2
            exit 1
        fi
        micromamba create -y -q -p "$prefix" -c conda-forge "$2" >&2
        mkdir -p "$links"
        ln -sf "$prefix/${3-bin}/$1" "$links"
    fi
}

# What the bindings are built, tested and linted with. Debian lacks these, or has them too old.
need_binding_tools() {
    need_from_conda dotnet dotnet-sdk=8 lib/dotnet
    need_from_conda mono mono=6.12
    need_from_conda stylua stylua=2
    need_from_conda ruff ruff=0.14
    need_from_conda mypy mypy
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 \
        DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
}
