local support = {}

function support.play(network, frames, sessions, after)
  for _ = 1, frames do
    local now = network:advance(1 / 60)
    for _, session in ipairs(sessions) do
      session:update(now)
    end
    if after then
      after()
    end
  end
  collectgarbage()
end

return support
