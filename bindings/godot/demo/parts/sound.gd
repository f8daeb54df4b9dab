class_name Sound
## Short sounds, each a square wave that slides in pitch, mixed with noise.

enum Kind { SWING, HIT, DEATH, SHOT, ALERT, PRIZE }

const RATE: int = 11025
## The first and last pitch, the seconds, and the share of noise.
const RECIPES: Dictionary = {
	Kind.SWING: [500.0, 200.0, 0.08, 0.9],
	Kind.HIT: [220.0, 90.0, 0.1, 0.5],
	Kind.DEATH: [300.0, 40.0, 0.3, 0.4],
	Kind.SHOT: [900.0, 400.0, 0.1, 0.1],
	Kind.ALERT: [500.0, 1000.0, 0.15, 0.0],
	Kind.PRIZE: [660.0, 1760.0, 0.3, 0.0],
}


## The sound outlasts `source`, which may be dying.
static func play(source: Node, kind: Kind) -> void:
	if DisplayServer.get_name() == "headless":
		return
	var speaker: AudioStreamPlayer = AudioStreamPlayer.new()
	speaker.stream = _make(RECIPES[kind])
	speaker.volume_db = -18.0
	speaker.pitch_scale = randf_range(0.9, 1.1)
	speaker.autoplay = true
	speaker.finished.connect(speaker.queue_free)
	source.get_viewport().add_child.call_deferred(speaker)


static func _make(recipe: Array) -> AudioStreamWAV:
	var samples: PackedByteArray = []
	var count: int = int(recipe[2] * RATE)
	var phase: float = 0.0
	for index: int in count:
		var progress: float = float(index) / count
		phase += lerpf(recipe[0], recipe[1], progress) / RATE
		var level: float = lerpf(signf(sin(phase * TAU)), randf_range(-1.0, 1.0), recipe[3])
		samples.append(int(level * (1.0 - progress) * 127.0) & 0xff)
	var wave: AudioStreamWAV = AudioStreamWAV.new()
	wave.mix_rate = RATE
	wave.data = samples
	return wave
