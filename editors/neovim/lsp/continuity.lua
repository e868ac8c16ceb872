-- There are no root markers: the server finds each file's project, as the command line does.
---@type vim.lsp.Config
return {
  cmd = { 'continuity-ls' },
  filetypes = { 'markdown', 'text', 'fountain', 'quarto' },
  flags = { debounce_text_changes = 20 }, -- the server drops superseded work itself
  on_attach = function(client, buffer)
    vim.api.nvim_buf_create_user_command(buffer, 'ContinuityClaude', function(given)
      local arguments = { { uri = vim.uri_from_bufnr(buffer) } }
      client:exec_cmd({ title = 'Claude', command = 'continuity.claude.' .. given.args, arguments = arguments })
    end, {
      nargs = 1,
      complete = function() return { 'on', 'off', 'run' } end,
      desc = 'Turn Claude on or off for this project, or run it now',
    })
    if vim.lsp.codelens.enable then -- Neovim 0.12
      vim.lsp.codelens.enable(true, { bufnr = buffer })
    end
  end,
}
