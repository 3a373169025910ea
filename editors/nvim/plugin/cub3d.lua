-- Offers the schema of cub3d.toml to Taplo, the language server for TOML, if the user has that.

-- Neovim has had this event since 0.8.
if vim.fn.exists("##LspAttach") == 0 then
  return
end

local this_file = debug.getinfo(1, "S").source:sub(2)
local checkout = vim.fn.fnamemodify(this_file, ":p:h:h:h:h")

---@param event { buf: integer, data: { client_id: integer } }
local function offer_schema(event)
  local client = vim.lsp.get_client_by_id(event.data.client_id)
  if not client or client.name ~= "taplo" then
    return
  end
  require("cub3d.server").call(client, "notify", "taplo/associateSchema", {
    documentUri = vim.uri_from_bufnr(event.buf),
    rule = { regex = "/cub3d\\.toml$" },
    schemaUri = vim.uri_from_fname(checkout .. "/docs/cub3d.schema.json"),
  })
end

local group = vim.api.nvim_create_augroup("cub3d_schema", { clear = true })
vim.api.nvim_create_autocmd("LspAttach", { group = group, pattern = "cub3d.toml", callback = offer_schema })
