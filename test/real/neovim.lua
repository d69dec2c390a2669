-- Run in headless Neovim, with the docs' snippet as init.lua and SKILL.md open.
local function await(what, condition)
  assert(vim.wait(20000, condition, 50), "Timed out waiting for " .. what)
end

local function set_last_line(text)
  vim.api.nvim_buf_set_lines(0, -2, -1, true, { text })
  vim.cmd.write()
end

local ok, problem = pcall(function()
  await("the server", function()
    return #vim.lsp.get_clients({ name = "skillpin", bufnr = 0 }) == 1
  end)
  set_last_line("Ship it.")
  await("the diagnostic", function()
    return vim.iter(vim.diagnostic.get(0)):any(function(diagnostic)
      return diagnostic.message:find("Never force-push", 1, true) ~= nil
    end)
  end)
  set_last_line("Never force-push.")
  await("the diagnostic to clear", function()
    return #vim.diagnostic.get() == 0
  end)
  vim.api.nvim_buf_set_lines(0, -1, -1, true, vim.fn["repeat"]({ "", "Some more words about the release." }, 300))
  await("the hint at the cut", function()
    return #vim.lsp.inlay_hint.get({ bufnr = 0 }) == 1
  end)
end)
if not ok then
  io.stderr:write(tostring(problem), "\n")
end
vim.cmd(ok and "qall!" or "cquit!")
