-- For drawing: an object of the game's for each member of a filter, and the last seconds again.
local here = (...):match("^.*[./]")
local native = require(here .. "native")
local reports = require(here .. "reports")
local Session = require(here .. "session").Session
local types = require(here .. "types")
local worlds = require(here .. "world")
local C = native.C

local get_frame, get_status = native.getter("retick_view_frame"), native.getter("const retick_instant_replay_status*")

---@class retick.View
---@field members { object: any, entity: any, x: number, y: number, z: number }[] in no particular order
local View, new_view = native.class("view")

--- An object stays with its entity through rollbacks. The other options are those of retick_view_options.
---@param options { filter: table, place: retick.Type, make: (fun(world, entity): any)?, remove: fun(object)? }
---@return retick.View
local function view(options)
  local given = native.options("retick_view_options", options, "filter place make remove")
  given.correction_half_life = options.correction_half_life == 0 and -1 or given.correction_half_life
  local self =
    new_view(C.retick_view_new, native.handle(options.filter, "the filter"), types.check(options.place).handle, given)
  self.options, self.members, self.by_id = options, {}, {}
  return self
end

local function show(self, world, frame)
  local make, remove, by_id = self.options.make, self.options.remove, self.by_id
  local shown, count, removed = frame.members, tonumber(frame.member_count), frame.removed
  for i = 0, tonumber(frame.removed_count) - 1 do
    local gone = by_id[removed[i]]
    by_id[removed[i]] = nil
    if gone and remove then
      remove(gone.object)
    end
  end
  for i = 1, math.max(count, #self.members) do
    local member = nil
    if i <= count then
      local place = shown[i - 1]
      local entity = types.entity_at(place.entity)
      member = by_id[place.id] or { object = make and make(world, entity) }
      by_id[place.id], member.entity, member.x, member.y, member.z = member, entity, place.x, place.y, place.z
    end
    self.members[i] = member
  end
end

--- After each update of a session that has `track_entities`, or of an instant replay.
---@param seconds number since the last call
function View:update(source, seconds)
  show(
    self,
    source.world,
    getmetatable(source) == Session and get_frame(C.retick_view_update, self.handle, source.handle, seconds)
      or get_frame(C.retick_view_follow, self.handle, source.previous_world.handle, source.world.handle, source.blend)
  )
end

---@class retick.InstantReplay
---@field world retick.World
---@field previous_world retick.World
---@field blend number
---@field at_end boolean
local InstantReplay, new_replay = native.class("instant_replay")

local function refresh(replay)
  local status = get_status(C.retick_instant_replay_get_status, replay.handle)
  replay.world = replay.world or worlds.lent(status.world, replay)
  replay.previous_world = replay.previous_world or worlds.lent(status.previous_world, replay)
  replay.blend, replay.at_end = status.blend, status.at_end
  return replay
end

--- Plays the last seconds again, as for a kill-cam, while the match goes on. It needs `keep_past`.
---@return retick.InstantReplay
function Session:instant_replay(seconds)
  local replay = new_replay(C.retick_instant_replay_new, self.handle, seconds)
  replay.games = { self.owner.game, self.owner.previous_game }
  return refresh(replay)
end

---@param now? number by default `retick.now()`. For slow motion, give it a slower clock.
function InstantReplay:update(now)
  native.enter(C.retick_instant_replay_update, self.handle, now or C.retick_now())
  refresh(self)
end

function InstantReplay:events()
  return reports.events(C.retick_instant_replay_event, self.handle)
end

return { public = { view = view } }
