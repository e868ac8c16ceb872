local health = {}

local function check_server(command)
  if vim.fn.executable(command[1]) == 0 then
    return vim.health.error(('`%s` was not found'):format(command[1]), {
      'With Python 3.11 or later, run `pipx install .` in the continuity-ls folder.',
      "Or give its path: vim.lsp.config('continuity', { cmd = { '/path/to/continuity-ls' } })",
    })
  end
  local result = vim.system(vim.list_extend(vim.deepcopy(command), { '--help' }), { text = true }):wait(20000)
  if result.code ~= 0 then
    return vim.health.error(('`%s` does not start: %s'):format(command[1], result.stderr))
  end
  vim.health.ok('The server is ' .. vim.fn.exepath(command[1]))
end

function health.check()
  vim.health.start('continuity')
  if vim.fn.has('nvim-0.11.2') == 0 then
    return vim.health.error('Neovim 0.11.2 or later is needed')
  end
  check_server(vim.lsp.config.continuity.cmd)
  if not vim.lsp.is_enabled('continuity') then
    vim.health.warn('It is not enabled', "Add vim.lsp.enable('continuity') to your init.lua.")
  elseif #vim.lsp.get_clients({ name = 'continuity' }) == 0 then
    vim.health.info('It will start when you open a chapter')
  else
    vim.health.ok('It is running')
  end
end

return health
