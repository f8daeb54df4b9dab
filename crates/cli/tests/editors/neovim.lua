-- Uses `mobmind lsp` with Neovim's own keys, as docs/editors.md sets it up. `.ci/editors` runs it
-- in an empty folder.

vim.o.showmode = false

local function write(name, text)
  vim.fn.mkdir(vim.fs.dirname(name), "p")
  vim.fn.writefile(vim.split(text, "\n"), name)
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "tx", false)
end

local function expect(what, wanted, look)
  local found
  local function is_there()
    found = look()
    return vim.deep_equal(found, wanted)
  end
  if not vim.wait(60000, is_there, 20) then
    error(("%s: wanted %s, found %s"):format(what, vim.inspect(wanted), vim.inspect(found)))
  end
  io.stdout:write("ok: " .. what .. "\n")
end

local function point_at(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "cW") > 0, text)
end

local function underlined(buffer)
  return function()
    return vim.tbl_map(function(it)
      return vim.api.nvim_buf_get_text(buffer, it.lnum, it.col, it.end_lnum, it.end_col, {})[1]
    end, vim.diagnostic.get(buffer))
  end
end

local function open(name)
  vim.cmd.edit(vim.fn.fnameescape(name))
  expect("attached to " .. name, 1, function()
    return #vim.lsp.get_clients({ bufnr = 0, name = "mobmind" })
  end)
  return vim.api.nvim_get_current_buf()
end

local function texts(list)
  return vim.tbl_map(function(item)
    return vim.fs.basename(vim.fn.bufname(item.bufnr)) .. ":" .. item.lnum
  end, list)
end

write("my game 狼/project.godot", "")
write(
  "my game 狼/parts/melee.brain.toml",
  [=[
[params]
reach = 60 # How far the blade goes.
[vars]
distance = inf
[state.close]
go = [{ to = "swing", when = "distance < reach" }]
[state.swing]
go = [{ to = "close", after = "1s" }]]=]
)
write(
  "my game 狼/foes/orc.brain.toml",
  [=[
[state.idle]
go = [{ on = "𠀀", to = "fight.swing", when = "distance < 300" }]
[state.fight]
include = "../parts/melee.brain.toml"
params = [{ reach = 90 }]
go = [{ to = "idel", on = "lost" }]]=]
)
write(
  "my game 狼/foes/imp.brain.toml",
  [=[
[state.fight]
include = "res://parts/melee.brain.toml"
go = [{ to = "swing", on = "poke" }]]=]
)

local orc = open("my game 狼/foes/orc.brain.toml")
expect("a typo is underlined", { "idel" }, underlined(orc))
point_at("idel")
press("ciwidle<Esc>")
expect("mending it clears the error", {}, underlined(orc))
press("o[state.flee]<Esc>")
expect("a design warning follows", { "unreachable" }, function()
  return vim.tbl_map(function(it)
    return it.code
  end, vim.diagnostic.get(orc))
end)

point_at("stance")
expect("a variable inside a string has its colour", "variable", function()
  local found = vim.lsp.semantic_tokens.get_at_pos() or {}
  return found[1] and found[1].type
end)

point_at("reach")
press("K")
expect("hover shows the declaration", { "param reach = 60", "", "How far the blade goes." }, function()
  local window = vim.b[orc].lsp_floating_preview
  return window and vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
end)
vim.cmd.fclose()

press("gO")
expect("the outline lists the states", { "[Class] idle", "[Class] fight", "[Class] flee" }, function()
  return vim.tbl_map(function(item)
    return item.text
  end, vim.fn.getloclist(0))
end)
vim.cmd.lclose()

point_at("swing")
press("grr")
expect(
  "references reach a closed file that names it by res://",
  { "imp.brain.toml:3", "melee.brain.toml:6", "melee.brain.toml:7", "orc.brain.toml:2" },
  function()
    return vim.fn.sort(texts(vim.fn.getqflist()))
  end
)
vim.cmd.cclose()

vim.lsp.buf.definition()
expect("the definition is in the included file", "[state.swing]", vim.api.nvim_get_current_line)
local melee = open(vim.fn.bufname())
press("Gooops = 1<Esc>")
expect("an unsaved error there shows at the include", { "../parts/melee.brain.toml" }, underlined(orc))
press("dd")
expect("and goes with it", { "flee" }, underlined(orc))

point_at("swing")
vim.lsp.buf.rename("slash")
expect("a rename edits all three files", { 2, 1, 1 }, function()
  return vim.tbl_map(function(buffer)
    local text = buffer > 0 and table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false)) or ""
    return select(2, text:gsub("slash", ""))
  end, { melee, orc, vim.fn.bufnr("imp.brain.toml") })
end)
expect("after a wide character too", '"𠀀", to = "fight.slash", when', function()
  return vim.api.nvim_buf_get_lines(orc, 1, 2, false)[1]:match('"𠀀".*when')
end)

-- A menu needs a Neovim that waits for keys, so a second one is typed into.
local child = vim.fn.jobstart(
  { vim.v.progpath, "--embed", "--headless", "-n", "-i", "NONE", "-u", "init.lua" },
  { rpc = true }
)
local function ask(code)
  return function()
    return vim.rpcrequest(child, "nvim_exec_lua", "return " .. code, {})
  end
end
local function type_in(keys, line)
  vim.rpcrequest(child, "nvim_input", keys)
  expect("typing " .. keys, line, ask("vim.api.nvim_get_current_line()"))
end
ask("vim.cmd.edit(vim.fn.fnameescape('my game 狼/foes/imp.brain.toml'))")()
expect("attached", 1, ask("#vim.lsp.get_clients({ bufnr = 0 })"))
type_in('Goany = [{ to = "clo<C-x><C-o>', 'any = [{ to = "close')
type_in('", when = "dist<C-x><C-o>', 'any = [{ to = "close", when = "distance')
vim.fn.jobstop(child)
