function love.conf(settings)
  settings.window.title = "Coins"
  settings.window.msaa = 4
  settings.modules.audio = false
end
