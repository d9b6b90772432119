-- Starts `hipshift lsp` for CUDA and HIP buffers. Needs Neovim 0.7 or later.
local client

vim.api.nvim_create_autocmd('FileType', {
  pattern = { 'cuda', 'cpp', 'c', 'hip' },
  callback = function(event)
    client = client or vim.lsp.start_client({ name = 'hipshift', cmd = { 'hipshift', 'lsp' } })
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
