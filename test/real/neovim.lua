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
  if line then
    vim.api.nvim_win_set_cursor(0, { line, 0 })
  end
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

local function codes(path)
  return vim.tbl_map(function(diagnostic)
    return diagnostic.code
  end, vim.diagnostic.get(path and vim.fn.bufadd(path)))
end

local function await_codes(expected, path)
  await(vim.inspect(expected), function()
    return vim.deep_equal(codes(path), expected)
  end)
end

local function hints(label)
  return vim.tbl_filter(function(hint)
    return vim.startswith(hint.inlay_hint.label, label)
  end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
end

local function set_line(line, ...)
  vim.api.nvim_buf_set_lines(0, line - 1, line, true, { ... })
end

local function assert_completes(typed, expected)
  await("the server to attach", function()
    return #vim.lsp.get_clients({ name = "skillpin", bufnr = 0 }) == 1
  end)
  vim.fn.append("$", typed)
  local position = { line = vim.fn.line("$") - 1, character = #typed }
  local asked = { textDocument = vim.lsp.util.make_text_document_params(), position = position }
  local items = vim.inspect(vim.lsp.buf_request_sync(0, "textDocument/completion", asked, 20000))
  assert(items:find('label = "' .. expected, 1, true), items)
  vim.cmd("$delete")
end

local function mend_pins()
  local main, pins = "skills/sign/SKILL.md", "skills/sign/invariants.yaml"
  local rule = "Never publish a release without a signature."
  vim.fn.mkdir("skills/sign")
  vim.fn.writefile({ "---", "name: sign", "description: Signs.", "---", "# Steps", "", rule, "", "Go home." }, main)
  vim.fn.writefile({ "required_phrases:", "  - Go home", "  - sentence: " .. rule, "    why: Mirrors check it." }, pins)
  vim.cmd.edit(main)
  await("the marks", function()
    return #hints("pinned") == 2
  end)
  vim.api.nvim_win_set_cursor(0, { 7, 0 })
  vim.lsp.buf.hover()
  await("the why", function()
    local window = vim.b.lsp_floating_preview
    return window and vim.fn.join(vim.fn.getbufline(vim.fn.winbufnr(window), 1, "$")):find("Mirrors check it")
  end)
  vim.api.nvim_win_close(vim.b.lsp_floating_preview, true)

  vim.cmd("7,8delete")
  await_codes({ "required-phrase" })
  assert(vim.diagnostic.get(0)[1].lnum == 6, "The deleted sentence is not reported where it stood")
  apply("Restore the pinned words", 7, main, "# Steps\n\n" .. rule .. "\n\nGo home.")
  await_codes({})

  set_line(7, "Never publish a build without a signature.")
  await_codes({ "required-phrase" })
  local params = vim.lsp.util.make_range_params(0, "utf-16")
  params.range = { start = { line = 6, character = 0 }, ["end"] = { line = 6, character = 0 } }
  params.context = { diagnostics = {} }
  local offered = vim.inspect(vim.lsp.buf_request_sync(0, "textDocument/codeAction", params, 20000))
  assert(offered:find("Take the new") and not offered:find("Pin this sentence"), offered)
  apply("Take the new words", 7, pins, "a build without")
  await_codes({})

  vim.cmd("7,8delete")
  await_codes({ "required-phrase" })
  apply("Retire the pin", 7, pins, "Go home")
  await_codes({})

  set_line(3, "description: Signs: all")
  await_codes({ "frontmatter" })
  apply("Put the value in quotes", 3, main, '"Signs: all"')
  await_codes({})

  set_line(7, "Go home. See [it](gone.md).")
  await_codes({ "broken-reference" })
  vim.api.nvim_win_set_cursor(0, { 7, vim.diagnostic.get(0)[1].col })
  apply("Open the page", nil, "broken-reference.md", "# broken-reference")
  vim.cmd.buffer(main)
  vim.api.nvim_win_set_cursor(0, { 7, vim.diagnostic.get(0)[1].col })
  apply("Suppress broken-reference", nil, main, "skillpin-disable-next")
  await("the cursor on the reason", function()
    return vim.fn.expand("<cword>") == "REASON"
  end)
  vim.cmd("normal! cwBuilt later")
  assert(vim.fn.getline(7) == "<!-- skillpin-disable-next broken-reference -- Built later -->", vim.fn.getline(7))
  await_codes({})
  vim.cmd.wall()

  vim.cmd.edit(pins)
  assert_completes("required_sec", "required_sections")
  assert_completes("required_sections: [Ste", "Steps")
  vim.cmd.edit("skillpin.yaml")
  assert_completes("rules: { broken-r", "broken-reference")
  await_codes({})

  local closed = "skills/closed/SKILL.md"
  vim.fn.mkdir("skills/closed")
  vim.fn.writefile({ "---", "name: closed", "description: Shut.", "---", "See [it](gone.md)." }, closed)
  vim.cmd.SkillpinWorkspace()
  await_codes({ "broken-reference" }, closed)
end

local ok, problem = xpcall(function()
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
  apply("Repoint the pin", 2, pins, "file: references/steps.md")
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
  vim.fn.writefile({ "hosts: [codex]" }, "skillpin.yaml")
  vim.api.nvim_buf_set_lines(0, -1, -1, true, vim.fn["repeat"]({ "", "Some more words about the release." }, 300))
  await("the hint at the cut", function()
    return #hints("✂") == 1
  end)
  vim.fn.writefile({ "hosts: [claude-code]" }, "skillpin.yaml")
  await("the hint to go with its host", function()
    return #hints("✂") == 0
  end)
  vim.cmd("edit!")
  mend_pins()
end, debug.traceback)
if not ok then
  io.stderr:write(tostring(problem), "\n")
end
vim.cmd(ok and "qall!" or "cquit!")
