@tool
extends "flow.gd"
## The chart of the Brain tab, worked with the mouse.


func test_selection_goes_both_ways() -> void:
	await open("selected")
	await click(middle_of("hunt"))
	same([text.get_caret_line(), text.get_selected_text()], [9, "hunt"])
	await click(tab.chart.transition_rect(0).get_center())
	contains(text.get_selected_text(), "distance < 200")
	await put_caret("state.rest")
	same([tab.chart.selected_state, tab.chart.selected_transition], ["rest", -1])
	await put_caret('on = "hit"')
	same([tab.chart.selected_state, tab.chart.selected_transition], ["", 1])


func test_each_gesture_is_one_small_edit() -> void:
	await open("drawn")
	var versions: Array[String] = [text.text]
	await click(Vector2(8, 8), true)
	await answer("flee")
	same(text.text, WOLF + "\n[state.flee]\n")
	versions.append(text.text)

	await click(middle_of("flee"))
	await drag(tab.chart.handle_of("flee"), middle_of("rest"))
	contains(text.text, '[state.flee]\ngo = [{ to = "rest" }]\n')
	versions.append(text.text)
	await type("distance > 900")
	await press(KEY_TAB)
	await press(KEY_TAB)
	await answer("2s")
	contains(text.text, 'go = [{ to = "rest", when = "distance > 900", after = "2s" }]\n')
	versions.append(text.text)

	await click(middle_of("hunt"), true)
	await answer("stalk")
	same(text.text, versions[-1].replace("hunt", "stalk"))
	versions.append(text.text)

	await drag(middle_of("flee"), middle_of("stalk"))
	contains(text.text, "[state.stalk.flee]")
	versions.append(text.text)

	await click(middle_of("stalk.flee"))
	await press(KEY_DELETE)
	same(text.text, WOLF.replace("hunt", "stalk"))

	while versions:
		await press(KEY_MASK_CTRL | KEY_Z)
		same(text.text, versions.pop_back())


func test_an_included_state_is_edited_in_its_own_file() -> void:
	var part: String = "res://flows/inner.brain.toml"
	await add_files({part: WOLF})
	await open("outer", '[state.wolf]\ninclude = "inner.brain.toml"\n')
	await click(middle_of("wolf.hunt"), true)
	await answer("stalk")
	same(tab.documents.unsaved_texts(), {part: WOLF.replace("hunt", "stalk")})
	check(tab.chart.has_state("wolf.stalk"), "the chart follows the unsaved part")
	await press(KEY_MASK_CTRL | KEY_Z)
	same(tab.documents.unsaved_texts(), {})
	check(tab.chart.has_state("wolf.hunt"), "the chart follows the undo")


func test_a_refused_answer_changes_nothing() -> void:
	await open("refused")
	await click(middle_of("hunt"), true)
	await answer("rest")
	check(tab.chart.prompt.visible, "the prompt stays")
	await press(KEY_ESCAPE)
	await click(tab.chart.transition_rect(0).get_center())
	await press(KEY_F2)
	await type("distance < 5")
	await press(KEY_TAB)
	await press(KEY_TAB)
	await answer("soon")
	check(tab.chart.prompt.visible, "one bad field refuses all")
	await press(KEY_ESCAPE)
	await drag(middle_of("hunt"), Vector2(8, 8))
	same(text.text, WOLF)
