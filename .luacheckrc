std = "luajit"
max_line_length = 120
files["bindings/examples/lua"] = { std = "luajit+love" }
