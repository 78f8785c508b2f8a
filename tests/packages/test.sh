#!/usr/bin/env bash
# test.sh PACKAGES VERSION: uses each package as a game would, in a folder outside the checkout. scripts/packages runs
# this under Xvfb, with Wine ready.
set -euo pipefail
repository=$(cd "$(dirname "$0")/../.." && pwd)
examples=$repository/bindings/examples
version=$2
work=$(mktemp -d)
trap 'jobs -p | xargs kill 2>/dev/null || true; rm -rf "$work"' EXIT
cp -a "$1" "$work/packages"
cd "$work"
unset LD_LIBRARY_PATH LUA_PATH LUA_CPATH RETICK_LIBRARY
cp "$examples"/c/coins.[ch] "$examples/data/yard.tmx" "$repository/tests/packages/peer.c" .

# match HOST_COMMAND CLIENT_COMMAND: the client is given the host's port, and must end on the host's hash.
match() {
    local port='' deadline=$((SECONDS + 30))
    timeout 60 bash -c "$1" >host.log &
    until port=$(tr -d '\r' <host.log | sed -n 's/^port //p') && [[ -n $port ]]; do
        ((SECONDS < deadline))
        sleep 0.1
    done
    timeout 60 bash -c "$2 $port" >client.log
    wait $!
    diff <(tail -n 1 host.log | tr -d '\r') <(tail -n 1 client.log | tr -d '\r')
}

test_c_libraries() {
    local linux=$work/packages/libretick-$version-linux-x64 windows=$work/packages/libretick-$version-windows-x64
    diff <(objdump -p "$linux/lib/libretick.so" | awk '/NEEDED/ && $2 !~ /^(libc|libm|ld-linux.*)\.so/') /dev/null
    cc coins.c peer.c -I"$linux/include" -L"$linux/lib" -Wl,-rpath,"$linux/lib" -lretick -o peer
    x86_64-w64-mingw32-gcc-posix coins.c peer.c -I"$windows/include" -L"$windows/lib" -lretick -o peer.exe
    cp "$windows/lib/retick.dll" .
    match "./peer linux.save" "wine peer.exe windows.save"
    match "wine peer.exe windows.save" "./peer linux.save"
    cmp linux.save windows.save
    rm retick.dll
}

write_csharp_game() {
    mkdir "$1"
    cp "$examples/csharp/CoinsGame.cs" "$1"
    cat >"$1/Program.cs" <<'CS'
using Retick;
using var runner = SessionRunner.Join(Transport.EnetConnect("127.0.0.1", ushort.Parse(args[0])), new Coins.CoinsGame());
while (runner.Session.State != SessionState.Ended) runner.Update();
System.Console.WriteLine($"{runner.Session.ConfirmedWorld.Hash():x16}");
CS
    cat >"$1/Game.csproj" <<XML
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><OutputType>Exe</OutputType><UseAppHost>false</UseAppHost><NuGetAudit>false</NuGetAudit>$2</PropertyGroup>
  <ItemGroup>$3</ItemGroup>
</Project>
XML
    dotnet build "$1" --source "$work/packages" --packages "$work/nuget" --output "$1/out" --verbosity quiet \
        --disable-build-servers
}

test_nuget_package() {
    write_csharp_game dotnet "<TargetFramework>net8.0</TargetFramework>" \
        "<PackageReference Include='Retick' Version='$version' />"
    [[ -f dotnet/out/runtimes/win-x64/native/retick.dll ]]
    match "./peer linux.save" "dotnet dotnet/out/Game.dll"
}

# Unity itself cannot run here. This has its language version and its runtime.
test_unity_package() {
    local file
    tar -xzf "packages/com.retick.retick-$version.tgz"
    while read -r file; do
        grep -q '^guid: ' "$file.meta"
    done < <(find package -mindepth 1 -name 'Samples~' -prune -o ! -name '*.meta' -print)
    write_csharp_game unity "<TargetFramework>netstandard2.1</TargetFramework><LangVersion>9</LangVersion>" \
        "<Reference Include='$work/package/Runtime/Retick.CSharp.dll' />"
    cp package/Runtime/libretick.so unity/out
    match "./peer linux.save" "mono unity/out/Game.dll"
}

write_lua_game() {
    cp "$examples/lua/coins.lua" "$1"
    cat >"$1/main.lua" <<'LUA'
local coins, retick = require("coins"), require("retick")
local session = retick.join(retick.enet_connect("127.0.0.1", tonumber(arg[#arg])), coins.make_game(coins.bot))
repeat session:update() until session.state == "ended"
print(retick.hash(session.confirmed_world))
os.exit(0)
LUA
}

test_rock() {
    luarocks --lua-version 5.1 --tree rocks install --deps-mode none packages/*.rock
    write_lua_game .
    match "./peer linux.save" "$(luarocks --lua-version 5.1 --tree rocks path); luajit main.lua"
    rm coins.lua
}

test_love_folder() {
    mkdir game
    cp -r packages/love/retick game
    write_lua_game game
    match "./peer linux.save" "XDG_DATA_HOME=$work love game"
    # Nothing can load a library from inside an archive, so it lies beside that.
    mkdir shipped
    mv game/retick/libretick.so shipped
    (cd game && zip -qr ../shipped/game.love .)
    match "./peer linux.save" "XDG_DATA_HOME=$work love shipped/game.love"
}

# The system's libraries stand in for Conan's, so that no remote is asked.
test_conan_recipe() {
    export CONAN_HOME=$work/conan
    conan profile detect >/dev/null 2>&1
    printf '%s\n' '[platform_requires]' xxhash/0.8.1 enet/1.3.17 openssl/3.0.0 zstd/1.5.4 nlohmann_json/3.11.2 \
        expat/2.5.0 zlib/1.2.13 >>"$CONAN_HOME/profiles/default"
    local options=(--no-remote -verror -s compiler.cppstd=20 -s build_type=Debug -c tools.cmake.cmaketoolchain:generator=Ninja)
    conan create packages/conan "${options[@]}"
    cp -r "$repository/demo/examples/embed" embed
    conan install --requires "retick/$version" -g CMakeToolchain -g CMakeDeps -of embed/build "${options[@]}"
    cmake -S embed -B embed/build -G Ninja --toolchain "$work/embed/build/conan_toolchain.cmake" -DCMAKE_BUILD_TYPE=Debug
    cmake --build embed/build
    embed/build/embed
}

for name in c_libraries nuget_package unity_package rock love_folder conan_recipe; do
    "test_$name"
    echo "passed: $name"
done
