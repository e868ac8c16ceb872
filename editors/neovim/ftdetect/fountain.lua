vim.filetype.add({ extension = { fountain = 'fountain', spmd = 'fountain' } })
