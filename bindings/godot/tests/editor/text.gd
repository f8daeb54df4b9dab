@tool
extends "flow.gd"
## The text of the Brain tab.


func test_a_brain_opens_in_colour_and_saves() -> void:
	while EditorInterface.get_edited_scene_root():
		EditorInterface.close_scene()
		# Godot turns to the next scene in a deferred call, which must still find it.
		await frames(2)
	var path: String = await open("saved", WOLF.replace("\n", "\r\n"))
	check(tab.is_visible_in_tree(), "the tab is in front")
	same(text.text, WOLF)
	var colours: Dictionary = text.syntax_highlighter.get_line_syntax_highlighting(6)
	var state: Color = colours[text.get_line(6).find("hunt")].color
	check(state != colours[text.get_line(6).find("distance")].color, "kinds differ in colour")

	await put_caret("200")
	await type("5")
	same(tab.documents.unsaved_texts().keys(), [path])
	await press(KEY_MASK_CTRL | KEY_S)
	same(read(path), WOLF.replace("200", "2500").replace("\n", "\r\n"))
	same(tab.documents.unsaved_texts(), {})
	await press(KEY_MASK_CTRL | KEY_Z)
	same(text.text, WOLF)
	tab.documents.save_all()


func test_a_faulty_text_keeps_its_chart() -> void:
	await open("faulty")
	await put_caret('hunt"')
	await type("x")
	await press(KEY_ESCAPE)
	await rest()
	contains(tab.places.get_parsed_text(), "Line 7: no state is named `hxunt`; did you mean `hunt`?")
	check(tab.chart.has_state("hunt") and not tab.chart.is_editable, "the old chart stays")
	await press(KEY_BACKSPACE)
	await rest()
	contains(tab.places.get_parsed_text(), "No problems")
	check(tab.chart.is_editable, "the chart is live again")


func test_completion_works_inside_strings() -> void:
	await open("completed")
	await put_caret("0\" }")
	await type(" and dis")
	await press(KEY_ENTER)
	contains(text.text, '"distance < 200 and distance" }]\n')
	text.revert()


func test_help_definition_and_uses() -> void:
	await open("helped")
	var cell: Rect2i = text.get_rect_at_line_column(6, text.get_line(6).find("distance") + 2)
	contains(text.get_tooltip(cell.get_center()), "to the player")
	await put_caret("distance <")
	await press(KEY_F12)
	same([text.get_caret_line(), text.get_selected_text()], [3, "distance"])
	await press(KEY_MASK_SHIFT | KEY_F12)
	contains(tab.places.get_parsed_text(), 'Line 7: go = [{ to = "hunt"')


func test_finding_and_commenting() -> void:
	await open("searched")
	await press(KEY_MASK_CTRL | KEY_F)
	await answer("hunt")
	await press(KEY_ESCAPE)
	await press(KEY_MASK_CTRL | KEY_K)
	same(text.text, WOLF.replace("[state.hunt]", "# [state.hunt]"))
	await press(KEY_MASK_CTRL | KEY_K)
	same(text.text, WOLF)


func test_a_rename_reaches_other_files() -> void:
	var pack: String = "res://flows/pack.brain.toml"
	var source: String = '[state.wolf]\ninclude = "member.brain.toml"\nenter = "distance = 1"\n'
	await add_files({pack: "[vars]\ndistance = 0\n" + source})
	var member: String = await open("member")
	await put_caret("distance <")
	await press(KEY_F2)
	await answer("and")
	check(tab.commands.prompt.visible, "a reserved word is refused")
	await press(KEY_MASK_CTRL | KEY_A)
	await answer("gap")
	await press(KEY_MASK_CTRL | KEY_Z)
	same(tab.documents.unsaved_texts(), {})
	await press(KEY_MASK_CTRL | KEY_MASK_SHIFT | KEY_Z)
	tab.documents.save_all()
	same(read(member), WOLF.replace("distance", "gap"))
	same(read(pack), "[vars]\ngap = 0\n" + source.replace("distance", "gap"))


func test_a_change_on_disk_never_loses_one_made_here() -> void:
	var path: String = await open("shared")
	write(path, WOLF + "# theirs\n")
	await until(func() -> bool: return text.text.ends_with("# theirs\n"), "following the disk")
	await put_caret("# A wolf")
	await type("#")
	write(path, WOLF + "# theirs again\n")
	tab.documents.save_all()
	check(text.is_in_conflict, "the user is asked")
	same([read(path), text.get_line(0)], [WOLF + "# theirs again\n", "## A wolf."])
	text.revert()
	same(text.text, read(path))


func test_play_is_refused_only_for_a_brain_in_use() -> void:
	var plugin: EditorPlugin = get_tree().root.find_children("*", "MobEditorPlugin", true, false)[0]
	# In two parts, or this script would count as using it.
	var path: String = "res://flows/broken" + ".brain.toml"
	await add_files({path: WOLF.replace('"hunt"', '"hnut"')})
	check(plugin._build(), "an unused brain stops nothing")
	for user: Array in [
		["res://flows/broken.tscn", scene_using(path)],
		["res://flows/broken.gd", 'extends Node\nvar file: String = "broken.brain.toml"\n']
	]:
		await add_files({user[0]: user[1]})
		check(not plugin._build(), "Play is refused for " + user[0])
		contains(tab.refusal.text, path + ":7")
		same(text.get_selected_text(), "hnut")
		DirAccess.remove_absolute(user[0])
	await add_files({path: WOLF, "res://flows/mended.tscn": scene_using(path)})
	check(plugin._build(), "Play is allowed again")
