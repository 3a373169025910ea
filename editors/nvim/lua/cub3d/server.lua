-- Starts `cub3d lsp` and speaks to it. All that differs between Neovim 0.7 and 0.12 is in this file.

local M = {}

local HOW_TO_INSTALL = "Install it with `cargo install --locked --path .` in its folder, or set vim.g.cub3d_command."

---@type integer?
local client_id

---@return vim.lsp.Client?
function M.running_client()
  local client = client_id and vim.lsp.get_client_by_id(client_id)
  if client and not M.call(client, "is_stopped") then
    return client
  end
  return nil
end

--- A client's functions became methods in Neovim 0.11.
---@param client vim.lsp.Client
---@param name "notify"|"request"|"is_stopped"
---@param ... any
---@return any
function M.call(client, name, ...)
  if vim.fn.has("nvim-0.11") == 1 then
    return client[name](client, ...)
  end
  return client[name](...)
end

--- Neovim has its own handler from 0.9 on.
---@type lsp.Handler
local function show_document(_, parameters)
  local location = { uri = parameters.uri, range = parameters.selection }
  ---@diagnostic disable-next-line: deprecated
  return { success = vim.lsp.util.jump_to_location(location, "utf-16") == true }
end

---@param command string[]
---@param on_attach fun()
---@return integer?
local function start(command, on_attach)
  local capabilities = vim.lsp.protocol.make_client_capabilities()
  capabilities.window.showDocument = { support = true }
  ---@type vim.lsp.ClientConfig
  local configuration = {
    name = "cub3d",
    cmd = command,
    root_dir = vim.fn.getcwd(),
    capabilities = capabilities,
    handlers = { ["window/showDocument"] = vim.lsp.handlers["window/showDocument"] or show_document },
    -- By default Neovim holds changes back for 150 ms, which is nine frames.
    flags = { debounce_text_changes = 0 },
    on_attach = on_attach,
  }
  if vim.fn.has("nvim-0.11") == 1 then
    return vim.lsp.start(configuration, { attach = false })
  end
  ---@diagnostic disable-next-line: deprecated
  return (vim.lsp.start_client(configuration))
end

--- One server has all the buffers. It is started again if it has ended.
---@param buffer integer
---@param on_attach fun()
function M.attach(buffer, on_attach)
  if not M.running_client() then
    ---@type string[]
    local command = vim.g.cub3d_command or { "cub3d", "lsp" }
    if vim.fn.executable(command[1]) == 0 then
      -- An error at this point would break off the opening of the file.
      vim.schedule(function()
        vim.notify(("The program %s is not found. %s"):format(command[1], HOW_TO_INSTALL), vim.log.levels.WARN)
      end)
      return
    end
    client_id = start(command, on_attach)
  end
  if client_id then
    vim.lsp.buf_attach_client(buffer, client_id)
  end
end

return M
