-- Run in headless Neovim, with the docs' snippet as init.lua and SKILL.md open.
local function await(what, condition)
  assert(vim.wait(20000, condition, 50), "Timed out waiting for " .. what)
end

local function set_last_line(text)
  vim.api.nvim_buf_set_lines(0, -2, -1, true, { text })
  vim.cmd.write()
end

-- Takes the code action that starts with `title`, and waits for `text` in the buffer of `path`.
local function apply(title, line, path, text)
  await("the server to attach", function()
    return #vim.lsp.get_clients({ name = "skillpin", bufnr = 0 }) == 1
  end)
  vim.api.nvim_win_set_cursor(0, { line, 0 })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return vim.startswith(action.title, title)
    end,
  })
  await(text, function()
    local lines = vim.fn.getbufline(vim.fn.bufnr(path), 1, "$")
    return table.concat(lines, "\n"):find(text, 1, true) ~= nil
  end)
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

  local pins = "skills/deploy/invariants.yaml"
  set_last_line("Ship it.")
  vim.fn.writefile({ "", "Never force-push." }, "skills/deploy/references/steps.md", "a")
  vim.cmd.edit(pins)
  apply("Update the pin", 2, pins, "file: references/steps.md")
  await("the moved pin to hold", function()
    return #vim.diagnostic.get() == 0
  end)
  vim.cmd.write()
  vim.cmd.edit("skills/deploy/SKILL.md")
  apply("Pin this sentence", vim.fn.line("$"), pins, "sentence: Ship it.")

  vim.fn.mkdir("skills/tag")
  vim.fn.writefile({ "---", "name: tag", "description: Tags.", "---", "Never retag." }, "skills/tag/SKILL.md")
  vim.cmd.edit("skills/tag/SKILL.md")
  apply("Pin this sentence", 5, "skills/tag/invariants.yaml", "sentence: Never retag.")
  vim.cmd.wall()
  local check = vim.system({ "skillpin", "check" }):wait()
  assert(check.code == 0, check.stdout)

  vim.cmd.edit("skills/deploy/SKILL.md")
  vim.api.nvim_buf_set_lines(0, -1, -1, true, vim.fn["repeat"]({ "", "Some more words about the release." }, 300))
  await("the hint at the cut", function()
    return #vim.lsp.inlay_hint.get({ bufnr = 0 }) == 1
  end)
  vim.fn.writefile({ "hosts: [claude-code]" }, "skillpin.yaml")
  await("the hint to go with its host", function()
    return #vim.lsp.inlay_hint.get({ bufnr = 0 }) == 0
  end)
end)
if not ok then
  io.stderr:write(tostring(problem), "\n")
end
vim.cmd(ok and "qall!" or "cquit!")
