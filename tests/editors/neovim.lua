-- Run by test_neovim.py in a book's folder. Prints what a writer would have seen, as JSON.
local seen = {}

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), 'timed out waiting for ' .. what)
end

local function contents(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
end

local function choose(title)
  vim.ui.select = function(items, options, on_choice)
    on_choice(vim.iter(items):find(function(item)
      return options.format_item(item):find(title, 1, true)
    end))
  end
  vim.lsp.buf.code_action()
end

local function await_squiggle()
  await('a squiggle', function() return #vim.diagnostic.get(0) == 1 end)
  local squiggle = vim.diagnostic.get(0)[1]
  vim.api.nvim_win_set_cursor(0, { squiggle.lnum + 1, squiggle.col })
  return vim.api.nvim_buf_get_text(0, squiggle.lnum, squiggle.col, squiggle.end_lnum, squiggle.end_col, {})[1]
end

vim.lsp.enable('continuity')
vim.cmd.edit('manuscript/02.md')
seen.underlined = await_squiggle()

vim.lsp.handlers['window/showMessageRequest'] = function(_, question)
  seen.consent = question.message
  return vim.NIL
end
vim.cmd.ContinuityClaude('on')
await('a question', function() return seen.consent end)

vim.lsp.buf.hover()
await('the hover', function() return vim.b.lsp_floating_preview ~= nil end)
seen.hover = contents(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview))

choose('to “grey”')
await('the fix', function() return #vim.diagnostic.get(0) == 0 end)
seen.fixed = contents(0)

vim.cmd('silent %s/grey/green/')
await_squiggle()
choose('intentional')
await('the dismissal', function() return #vim.diagnostic.get(0) == 0 end)

vim.cmd('silent checkhealth continuity')
await('the health report', function() return contents(0):find('running') ~= nil end)
seen.health = contents(0)
io.stdout:write(vim.json.encode(seen))
