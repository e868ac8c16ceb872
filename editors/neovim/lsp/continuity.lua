-- There are no root markers: the server finds each file's project, as the command line does.
---@type vim.lsp.Config
return {
  cmd = { 'continuity-ls' },
  filetypes = { 'markdown', 'text', 'fountain', 'quarto' },
  flags = { debounce_text_changes = 20 }, -- the server drops superseded work itself
  on_attach = function(_, buffer)
    if vim.lsp.codelens.enable then -- Neovim 0.12
      vim.lsp.codelens.enable(true, { bufnr = buffer })
    end
  end,
}
