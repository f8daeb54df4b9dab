@tool
extends RefCounted
## What the game has told of one mind.

## The parts of a frame, and of a note.
enum Frame { TIME, LEAVES, SAVE }
enum Note { TIME, VERB, TEXT, TRANSITION }

## How far back it reaches, and how many frames that may take in slow motion.
const SECONDS: float = 30.0
const MOST_FRAMES: int = 3600
## After so long without a frame, the older ones would show a state that may not have lasted.
const LONGEST_GAP: float = 2.0

var frames: Array = []
## A list for each active leaf, of its stays: each a path, a start and an end.
var lanes: Array = []
## Those of the entities in the frames, by id.
var names: Dictionary = {}


func add(new_frames: Array) -> void:
	for frame: Array in new_frames:
		if frames and frame[Frame.TIME] > end() + LONGEST_GAP:
			frames.clear()
			lanes.clear()
		elif frames and frame[Frame.TIME] <= end():
			frames.pop_back()
		_extend_lanes(frame[Frame.TIME], frame[Frame.LEAVES])
		frames.append(frame)
	var first: int = maxi(index_at(end() - SECONDS), frames.size() - MOST_FRAMES)
	if first > 0:
		frames = frames.slice(first)
		for lane: Array in lanes:
			while lane and lane[0][2] < start():
				lane.pop_front()


func start() -> float:
	return time_of(0)


func end() -> float:
	return time_of(frames.size() - 1)


func time_of(index: int) -> float:
	return frames[index][Frame.TIME] if frames else 0.0


## The first frame that is not before this time, or else the last.
func index_at(time: float) -> int:
	var is_before: Callable = func(frame: Array, at: float) -> bool: return frame[Frame.TIME] < at
	return mini(frames.bsearch_custom(time, is_before), frames.size() - 1)


func _extend_lanes(time: float, leaves: PackedStringArray) -> void:
	var before: int = frames[-1][Frame.LEAVES].size() if frames else 0
	for index: int in maxi(before, leaves.size()):
		if index == lanes.size():
			lanes.append([])
		var lane: Array = lanes[index]
		var goes_on: bool = index < before and not lane.is_empty()
		if goes_on:
			lane[-1][2] = time
		if index < leaves.size() and not (goes_on and lane[-1][0] == leaves[index]):
			lane.append([leaves[index], time, time])
