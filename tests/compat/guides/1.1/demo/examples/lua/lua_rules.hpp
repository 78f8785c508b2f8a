// Rules that are written in Lua 5.4, and keep their state in Lua's own tables.
#pragma once

#include <retick/core/external_state.hpp>

#include <lua.hpp>

#include <memory>

// All state is in the table `state`. The order of `pairs` differs between runs, so it is used only to collect
// keys, which are then sorted.
inline constexpr std::string_view script = R"(
function step(player, dig)
  local mine = state[player] or {gold = 0, finds = {}}
  state[player] = mine
  mine.gold = (mine.gold * 31 + dig) % 1000003
  if mine.gold % 17 == 0 then table.insert(mine.finds, 'nugget ' .. mine.gold) end
end

local function write(value, out)
  if type(value) == 'string' then out[#out + 1] = string.pack('<c1s4', 's', value) return out end
  if type(value) ~= 'table' then out[#out + 1] = string.pack('<c1i8', 'i', value) return out end
  local keys = {}
  for key in pairs(value) do keys[#keys + 1] = key end
  table.sort(keys, function(a, b) return type(a) == type(b) and a < b or type(a) < type(b) end)
  out[#out + 1] = string.pack('<c1i8', 't', #keys)
  for _, key in ipairs(keys) do write(value[key], write(key, out)) end
  return out
end

local function read(bytes, at)
  local kind, value, next = string.unpack(bytes:sub(at, at) == 's' and '<c1s4' or '<c1i8', bytes, at)
  if kind ~= 't' then return value, next end
  local result, key = {}, nil
  for _ = 1, value do
    key, next = read(bytes, next)
    result[key], next = read(bytes, next)
  end
  return result, next
end

function store() return table.concat(write(state, {})) end
function restore(bytes) state = bytes == '' and {} or read(bytes, 1) end
)";

class LuaRules final : public retick::ExternalState {
public:
    LuaRules() {
        luaL_openlibs(lua_.get());
        luaL_loadbufferx(lua_.get(), script.data(), script.size(), "rules", "t");
        lua_call(lua_.get(), 0, 0);
    }

    retick::Result<> step(int player, int dig) {
        lua_getglobal(lua_.get(), "step");
        lua_pushinteger(lua_.get(), player);
        lua_pushinteger(lua_.get(), dig);
        return call(2, 0);
    }

private:
    retick::Result<> store(std::vector<std::byte>& bytes) override {
        lua_getglobal(lua_.get(), "store");
        retick::Result<> called = call(0, 1);
        if (called) {
            std::size_t size = 0;
            const auto* first = reinterpret_cast<const std::byte*>(lua_tolstring(lua_.get(), -1, &size));
            bytes.assign(first, first + size);
            lua_pop(lua_.get(), 1);
        }
        return called;
    }

    retick::Result<> load(std::span<const std::byte> bytes) override {
        lua_getglobal(lua_.get(), "restore");
        lua_pushlstring(lua_.get(), reinterpret_cast<const char*>(bytes.data()), bytes.size());
        return call(1, 0);
    }

    retick::Result<> call(int arguments, int results) {
        if (lua_pcall(lua_.get(), arguments, results, 0) == LUA_OK) {
            return {};
        }
        retick::Error error{retick::ErrorCode::corrupt, luaL_tolstring(lua_.get(), -1, nullptr)};
        lua_pop(lua_.get(), 2);
        return error;
    }

    std::unique_ptr<lua_State, decltype(&lua_close)> lua_{luaL_newstate(), lua_close};
};
