-- Links Neovim to a running cub3d: the game shows the buffer as it is typed, and marks the cursor's cell.

local server = require("cub3d.server")

local M = {}

local STARTING_TIME_MS = 10000

---@return boolean
local function is_following()
  return vim.g.cub3d_follow == true or vim.g.cub3d_follow == 1
end

local function report_cursor()
  local client = server.running_client()
  if not client or not client.initialized or not vim.lsp.buf_is_attached(0, client.id) then
    return
  end
  local cursor = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local report = { textDocument = cursor.textDocument, position = cursor.position, follow = is_following() }
  server.call(client, "notify", "cub3d/cursor", report)
end

--- Takes the game to the cursor's cell. The server starts a game if none is running.
---@param command "cub3d.play"|"cub3d.look"|"cub3d.edit"
local function run_at_cursor(command)
  local client = server.running_client()
  if not client then
    vim.notify("The cub3d language server is not running. :edit starts it again.", vim.log.levels.WARN)
    return
  end
  -- A command can come before the server's first answer, as with `nvim +Cub3dPlay level.cub`.
  vim.wait(STARTING_TIME_MS, function()
    return client.initialized == true
  end, 10)
  local line, bytes_before = unpack(vim.api.nvim_win_get_cursor(0))
  local column = vim.fn.strchars(vim.api.nvim_get_current_line():sub(1, bytes_before)) + 1
  local parameters = { command = command, arguments = { vim.uri_from_bufnr(0), line, column } }
  ---@param failure lsp.ResponseError?
  local function report_failure(failure)
    if failure then
      vim.notify("cub3d: " .. failure.message, vim.log.levels.ERROR)
    end
  end
  server.call(client, "request", "workspace/executeCommand", parameters, report_failure, 0)
end

function M.play()
  run_at_cursor("cub3d.play")
end

function M.look()
  run_at_cursor("cub3d.look")
end

function M.edit()
  run_at_cursor("cub3d.edit")
end

function M.toggle_following()
  vim.g.cub3d_follow = not is_following()
  vim.notify(is_following() and "cub3d: following is on" or "cub3d: following is off")
  report_cursor()
end

---@param buffer integer
function M.attach(buffer)
  server.attach(buffer, report_cursor)

  local group = vim.api.nvim_create_augroup("cub3d_buffer_" .. buffer, { clear = true })
  local events = { "BufEnter", "CursorMoved", "CursorMovedI" }
  vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = report_cursor })

  ---@param name string
  ---@param action fun()
  ---@param description string
  local function add_command(name, action, description)
    vim.api.nvim_buf_create_user_command(buffer, name, action, { desc = description })
  end
  add_command("Cub3dPlay", M.play, "Play from here")
  add_command("Cub3dLook", M.look, "Look at this")
  add_command("Cub3dEdit", M.edit, "Edit this in the game")
  add_command("Cub3dFollow", M.toggle_following, "Have the game follow the cursor, or stop")
end

return M
