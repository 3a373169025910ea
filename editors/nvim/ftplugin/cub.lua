if vim.fn.has("nvim-0.7") == 0 then
  vim.notify("The cub3d plugin needs Neovim 0.7 or later.", vim.log.levels.WARN)
  return
end

require("cub3d").attach(vim.api.nvim_get_current_buf())
