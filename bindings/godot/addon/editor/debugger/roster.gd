@tool
extends VBoxContainer
## The list of a game's minds, with its two filters. The game does the filtering.

signal chosen(id: int)
signal filter_changed

var search: LineEdit = LineEdit.new()
var states: OptionButton = OptionButton.new()
var tree: Tree = Tree.new()
var footer: Label = Label.new()
## The state that the listed minds are in, or "" for any.
var state: String = ""

var _is_filling: bool = false


func _init() -> void:
	custom_minimum_size.x = 210 * EditorInterface.get_editor_scale()
	var filters: HBoxContainer = HBoxContainer.new()
	search.placeholder_text = "Name"
	search.tooltip_text = "Lists the minds with this in the name of their enemy or brain."
	search.clear_button_enabled = true
	search.text_changed.connect(filter_changed.emit.unbind(1))
	states.fit_to_longest_item = false
	states.clip_text = true
	states.item_selected.connect(_on_state_selected)
	for filter: Control in [search, states]:
		filter.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		filters.add_child(filter)
	tree.columns = 2
	tree.hide_root = true
	tree.hide_folding = true
	tree.select_mode = Tree.SELECT_ROW
	tree.scroll_horizontal_enabled = false
	tree.size_flags_vertical = Control.SIZE_EXPAND_FILL
	tree.item_selected.connect(_on_item_selected)
	tree.create_item()
	footer.clip_text = true
	for part: Control in [filters, tree, footer]:
		add_child(part)
	show_minds([0, 0, [], {}], 0)


## Shows the game's answer: all minds, those that pass, their rows, and the count in each state.
func show_minds(answer: Array, selected: int) -> void:
	var rows: Array = answer[2]
	var items: Array[TreeItem] = tree.get_root().get_children()
	_is_filling = true
	for item: TreeItem in items.slice(rows.size()):
		item.free()
	for index: int in rows.size():
		var item: TreeItem = items[index] if index < items.size() else tree.create_item()
		item.set_metadata(0, rows[index][0])
		item.set_text(0, rows[index][1])
		item.set_text(1, ", ".join(rows[index][2]))
		if rows[index][0] == selected:
			if not item.is_selected(0):
				item.select(0)
		elif item.is_selected(0):
			tree.deselect_all()
	_is_filling = false
	footer.text = "1 mind" if answer[0] == 1 else "%d minds" % answer[0]
	if answer[1] < answer[0]:
		footer.text = "%d of %s" % [answer[1], footer.text]
	if rows.size() < answer[1]:
		footer.text += "; %d listed" % rows.size()
	# A list that changed under the pointer would choose the wrong state.
	if not states.get_popup().visible:
		_show_states(answer[3])


func _show_states(counts: Dictionary) -> void:
	states.clear()
	states.add_item("Any state")
	states.set_item_metadata(0, "")
	for path: String in counts.keys() + ([] if counts.has(state) or not state else [state]):
		states.add_item("%s (%d)" % [path, counts.get(path, 0)])
		states.set_item_metadata(states.item_count - 1, path)
		if path == state:
			states.select(states.item_count - 1)


func _on_state_selected(index: int) -> void:
	state = states.get_item_metadata(index)
	filter_changed.emit()


func _on_item_selected() -> void:
	if not _is_filling:
		chosen.emit(tree.get_selected().get_metadata(0))
