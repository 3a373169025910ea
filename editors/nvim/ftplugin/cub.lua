require("cub3d").attach(vim.api.nvim_get_current_buf())
