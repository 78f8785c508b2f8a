std = "luajit"
max_line_length = 120
files["bindings/examples/lua"] = { std = "luajit+love" }
files["bindings/lua/retick/declarations.lua"] = { max_line_length = false }
