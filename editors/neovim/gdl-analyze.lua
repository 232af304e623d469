-- Starts the language server for each game and spec. Put this file in ~/.config/nvim/plugin/.
local client
vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = { "*.kif", "*.gdl", "*.hrf", "*.spec" },
  callback = function(event)
    local server = { name = "gdl-analyze", cmd = { "gdl-analyze", "lsp" } }
    client = client or (vim.lsp.start or vim.lsp.start_client)(server)
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
