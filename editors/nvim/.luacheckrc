std = "luajit"
max_line_length = 120
read_globals = { vim = { other_fields = true, fields = { g = { read_only = false, other_fields = true } } } }
