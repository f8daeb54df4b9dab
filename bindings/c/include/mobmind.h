// mobmind: a state-machine engine for game enemy AI. Link with mobmind_c.
//
// - A call that can fail returns a MobmindStatus, and its results through pointers.
// - A pointer is null, or valid for its type and stated length until the call returns. None is kept.
// - Strings are UTF-8 and end in a NUL. A state's name is its full dotted path, or a unique ending.
// - `buffer`, `capacity` and `count` go together: `count` receives the number of results, also when
//   they do not fit. To ask for the size, pass NULL and 0.
// - One thread at a time may use a crowd. The library never calls back.
//
// Generated from the Rust source by `cargo xtask header`.

#ifndef MOBMIND_H
#define MOBMIND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call ended. For any but `MOBMIND_STATUS_OK`, `mobmind_last_error` has the message. Except
// for a cut-off and a panic, a call that fails changes nothing.
enum MobmindStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // All is well.
  MOBMIND_STATUS_OK = 0,
  // A pointer that is needed was null.
  MOBMIND_STATUS_NULL_POINTER = 1,
  // A string is not UTF-8.
  MOBMIND_STATUS_BAD_UTF8 = 2,
  // A buffer is too short. Where results were wanted, `count` holds how many there are.
  MOBMIND_STATUS_SHORT_BUFFER = 3,
  // An argument is out of range, or the call does not suit the crowd as it is.
  MOBMIND_STATUS_BAD_ARGUMENT = 4,
  // The agent was despawned, or never existed.
  MOBMIND_STATUS_STALE_AGENT = 5,
  // The brain has nothing of this name, or several states end that way.
  MOBMIND_STATUS_UNKNOWN_NAME = 6,
  // A value is of another type than its variable, param or field.
  MOBMIND_STATUS_WRONG_TYPE = 7,
  // A step is negative or not finite.
  MOBMIND_STATUS_BAD_STEP = 8,
  // An agent's endless chain of transitions was cut off. The call ran to its end all the same.
  MOBMIND_STATUS_CUT_OFF = 9,
  // A brain has faults.
  MOBMIND_STATUS_BAD_BRAIN = 10,
  // A brain includes a file that was not supplied: see `mobmind_last_missing_file`.
  MOBMIND_STATUS_MISSING_FILE = 11,
  // A snapshot, a delta or a recording is damaged, or does not fit this crowd.
  MOBMIND_STATUS_BAD_DATA = 12,
  // The crowd is a replica or a playback, which follows and never decides.
  MOBMIND_STATUS_READ_ONLY = 13,
  // A bug in mobmind. A crowd that it happened in refuses all calls but `mobmind_crowd_free`.
  MOBMIND_STATUS_PANIC = 14,
  // A goto to a state that claims a token, which the agent cannot have.
  MOBMIND_STATUS_NO_TOKEN = 15,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MobmindStatus MobmindStatus;
#else
typedef int32_t MobmindStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an entry says. Later versions may add kinds, so ignore those that you do not know.
enum MobmindKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // No hook is due.
  MOBMIND_KIND_NONE = 0,
  // The agent was spawned. Its first entries follow.
  MOBMIND_KIND_SPAWN = 1,
  // The agent was despawned.
  MOBMIND_KIND_DESPAWN = 2,
  // It left a state.
  MOBMIND_KIND_EXIT = 3,
  // It entered a state.
  MOBMIND_KIND_ENTER = 4,
  // A state was put aside by an interrupt.
  MOBMIND_KIND_SUSPEND = 5,
  // A suspended state is active again.
  MOBMIND_KIND_RETURN = 6,
  // It emitted a cue.
  MOBMIND_KIND_CUE = 7,
  // It took a transition, was moved, or caught up. Only in the log, between exits and entries.
  MOBMIND_KIND_TRANSITION = 8,
  // A watched state is active after a step. Only a hook.
  MOBMIND_KIND_UPDATE = 9,
  // A request was refused or cut off, as the status says. Only a hook.
  MOBMIND_KIND_FAILED = 10,
  // It was restarted. This stands between its exits and its entries.
  MOBMIND_KIND_RESTART = 11,
  // It started a task. The payload has the arguments, and `mobmind_entry_ticket` the ticket.
  MOBMIND_KIND_TASK_START = 12,
  // It no longer wants a task that was running.
  MOBMIND_KIND_TASK_CANCEL = 13,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MobmindKind MobmindKind;
#else
typedef uint32_t MobmindKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a body asks. Leave a question that you do not know alone.
enum MobmindQuestion
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // None that this version of the header knows.
  MOBMIND_QUESTION_OTHER = 0,
  // Does the ray meet nothing, or the target first?
  MOBMIND_QUESTION_SIGHT = 1,
  // Does the ray meet a wall?
  MOBMIND_QUESTION_WALL = 2,
  // Does the ray meet a floor?
  MOBMIND_QUESTION_FLOOR = 3,
  // Is there a path that ends within `within` of `to`? With a yes, `point` is its next corner.
  MOBMIND_QUESTION_PATH = 4,
  // Can the body get to `to`? With a yes, `point` may be a better place close by.
  MOBMIND_QUESTION_REACH = 5,
  // Is there such an animation? With a yes, `seconds` is its length: 0 if it loops, and infinite
  // if you will call `mobmind_body_end_animation`.
  MOBMIND_QUESTION_ANIMATION = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MobmindQuestion MobmindQuestion;
#else
typedef uint32_t MobmindQuestion;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a value or a datum holds.
enum MobmindType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Nothing: no entity, no point, or no active state that has the datum.
  MOBMIND_TYPE_NONE = 0,
  // A 32-bit float.
  MOBMIND_TYPE_NUMBER = 1,
  // True or false.
  MOBMIND_TYPE_FLAG = 2,
  // Text, in a datum or in a field of a cue or a task.
  MOBMIND_TYPE_TEXT = 3,
  // A whole number.
  MOBMIND_TYPE_INT = 4,
  // One of the names of a `one_of`.
  MOBMIND_TYPE_CHOICE = 5,
  // A 64-bit id of the game's.
  MOBMIND_TYPE_ENTITY = 6,
  // Three floats.
  MOBMIND_TYPE_POINT = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MobmindType MobmindType;
#else
typedef uint32_t MobmindType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which ways a body can go.
enum MobmindSpace
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Along x and y, without gravity.
  MOBMIND_SPACE_TOP_DOWN = 0,
  // Along x, and it falls toward larger y.
  MOBMIND_SPACE_SIDE_ON_Y_DOWN = 1,
  // Along x, and it falls toward smaller y.
  MOBMIND_SPACE_SIDE_ON_Y_UP = 2,
  // Along x and z, and it falls toward smaller y.
  MOBMIND_SPACE_WALKING = 3,
  // Along all three, without gravity.
  MOBMIND_SPACE_FLYING = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MobmindSpace MobmindSpace;
#else
typedef uint32_t MobmindSpace;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A figure of a body. Each starts at what suits its radius.
enum MobmindFigure
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Half its width.
  MOBMIND_FIGURE_RADIUS = 0,
  // How far its feet are below its position: the radius.
  MOBMIND_FIGURE_FEET = 1,
  // How far its eyes are above its position: 0.
  MOBMIND_FIGURE_EYES = 2,
  // Of a move that gives none: 8 radii a second.
  MOBMIND_FIGURE_SPEED = 3,
  // 60 radii a second squared. With 0, it is always on the floor.
  MOBMIND_FIGURE_GRAVITY = 4,
  // Degrees a second, or infinite: 720.
  MOBMIND_FIGURE_TURN_RATE = 5,
  // A push falls by exp(-drag t): 8.
  MOBMIND_FIGURE_PUSH_DRAG = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MobmindFigure MobmindFigure;
#else
typedef uint32_t MobmindFigure;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What the game says to a query.
enum MobmindAnswer
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // As in an empty world: all is in sight and in reach, the floor has no end, and an animation
  // takes no time.
  MOBMIND_ANSWER_UNKNOWN = 0,
  // Yes.
  MOBMIND_ANSWER_YES = 1,
  // No.
  MOBMIND_ANSWER_NO = 2,
  // For a path or a point: the navigation map is not ready.
  MOBMIND_ANSWER_LATER = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MobmindAnswer MobmindAnswer;
#else
typedef uint32_t MobmindAnswer;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A compiled brain. It never changes, so threads may share it.
typedef struct MobmindBrain MobmindBrain;

// The agents that share a brain. One thread at a time may use it.
typedef struct MobmindCrowd MobmindCrowd;

// All the squads of a game: their tokens and shared variables. One thread at a time may use it.
typedef struct MobmindSquads MobmindSquads;

// Where a world's entities are, and their groups. One thread at a time may use it.
typedef struct MobmindTargets MobmindTargets;

// A number, a flag or an int. `mobmind_number` and `mobmind_flag` make one. In a payload it also
// stands for a value of another type, which `mobmind_entry_value` reads.
typedef struct MobmindValue {
  // A `MobmindType`.
  uint32_t kind;
  // The number; for a flag, 0 or 1.
  float number;
} MobmindValue;

// A position, a velocity or a direction. In 2D, `z` is 0.
typedef struct MobmindPoint {
  // Its first number.
  float x;
  // Its second.
  float y;
  // Its third.
  float z;
} MobmindPoint;

// What the game should do with a body in this step. Every number is finite.
typedef struct MobmindMotion {
  // For the whole step. Gravity, pushes and the agent's time scale are in it.
  struct MobmindPoint velocity;
  // Where that velocity leads, for a game without collisions.
  struct MobmindPoint position;
  // The way that it faces.
  struct MobmindPoint facing;
  // The seconds of the animation that have been played, at normal speed.
  float animation_position;
  // How fast it plays.
  float animation_speed;
  // The seconds over which it fades in.
  float animation_blend;
  // What the last `play` started, until it ends or is cancelled; or null.
  const char *animation;
  // Start the animation now: it is new, or the body has just been restored.
  bool animation_starts;
  // Whether the game may bend the velocity to avoid other bodies.
  bool avoids;
  // The move that is running is the game's own, so leave the velocity to that.
  bool is_replaced;
} MobmindMotion;

// A file in memory.
typedef struct MobmindFile {
  // Its path. SCXML ends in `.scxml`; anything else is TOML.
  const char *name;
  // Its contents, in UTF-8 or UTF-16.
  const uint8_t *bytes;
  // The number of bytes.
  size_t length;
} MobmindFile;

// One error or warning.
typedef struct MobmindDiagnostic {
  // The file that holds the fault.
  const char *file;
  // What is wrong and, where known, how to mend it.
  const char *message;
  // All of it as `mobmind check` prints it, with the source line.
  const char *text;
  // Counted from 1.
  uint32_t line;
  // Counted in characters from 1.
  uint32_t column;
  // False for a warning.
  bool is_error;
} MobmindDiagnostic;

// A crowd's size and clock.
typedef struct MobmindCrowdInfo {
  // How many agents it has.
  size_t agents;
  // The length of its columns. The rows of despawned agents stay, and are used again.
  size_t rows;
  // The seconds that it has been stepped for.
  double time;
  // Whether it is being recorded. That ends by itself at the recording's bound.
  bool is_recording;
} MobmindCrowdInfo;

// A state, a cue, a task or a text datum. Both fields last as long as the crowd, through reloads too.
typedef struct MobmindName {
  // A state's full path, a cue's or a task's name, or the datum.
  const char *text;
  // A small number, different for each of them.
  uint32_t id;
} MobmindName;

// One thing that happened to an agent.
typedef struct MobmindEntry {
  // Whom it happened to.
  uint64_t agent;
  // The state, the cue or the task; for other kinds, empty.
  struct MobmindName name;
  // A cue's values, or a task's arguments. They last until the log or a hook is next read.
  const struct MobmindValue *payload;
  // How many values there are.
  uint32_t payload_count;
  // What happened.
  MobmindKind kind;
  // The agent's index in the columns.
  uint32_t row;
  // A replica is only now entering a state or starting a task that its authority did earlier.
  bool catching_up;
} MobmindEntry;

// A value of any type. `mobmind_any_number`, `mobmind_any_entity` and their like make one.
typedef struct MobmindAny {
  // A `MobmindType`, which says which field counts.
  uint32_t kind;
  // A number; for a flag, 0 or 1.
  float number;
  // An int.
  int64_t integer;
  // An entity.
  uint64_t entity;
  // A choice's name, or a text. One from the library is never null, lasts as long as the
  // process, and has one address for one text.
  const char *text;
  // A point's first number.
  float x;
  // Its second.
  float y;
  // Its third.
  float z;
} MobmindAny;

// The whole of an agent.
typedef struct MobmindAgentInfo {
  // Whether its clock is stopped.
  bool is_paused;
  // Whether it is in a top-level final state, where it ignores everything.
  bool is_finished;
} MobmindAgentInfo;

// An agent and one state. Times are in seconds, and negative where there is none.
typedef struct MobmindStateInfo {
  // Whether the state is active.
  bool is_active;
  // Since it was entered, if it is active.
  double time_in;
  // Since it was last left, if the brain tracks that.
  double time_since;
  // The length of its next `after` delay, as drawn.
  double delay_total;
  // What is left of that delay.
  double delay_remaining;
} MobmindStateInfo;

// A constant that a state carries.
typedef struct MobmindDatum {
  // Its type, and its value unless it is text.
  struct MobmindValue value;
  // Its text, which lasts as long as the crowd; empty for other types.
  struct MobmindName text;
} MobmindDatum;

// A variable's starting value, or a param's tuning.
typedef struct MobmindSetting {
  // The variable or the param.
  const char *name;
  // Its value.
  struct MobmindAny value;
} MobmindSetting;

// One question of a body. The game writes to its last three fields.
typedef struct MobmindQuery {
  // Whose body asks; 0 in a first look.
  uint64_t agent;
  // The entity of that body. Rays pass through it.
  uint64_t body;
  // The entity that it tries to see, if `has_target` is set.
  uint64_t target;
  // The animation's name, or null. Equal names have equal addresses.
  const char *animation;
  // What is asked.
  MobmindQuestion question;
  // Whether it tries to see an entity, and not a point.
  bool has_target;
  // Where the ray or the path begins.
  struct MobmindPoint from;
  // Where it ends.
  struct MobmindPoint to;
  // How near to `to` a path must end.
  float within;
  // A `MobmindAnswer`.
  uint32_t answer;
  // The point that goes with a yes. It starts as `to`.
  struct MobmindPoint point;
  // The length that goes with a yes. It starts as 0.
  float seconds;
} MobmindQuery;

// Something that a body could not do.
typedef struct MobmindNotice {
  // Whose body it is.
  uint64_t agent;
  // The task and the cause. It lasts as long as the process, and equal texts have equal addresses.
  const char *text;
  // Whether the scene or the brain needs mending. The others happen in any game.
  bool is_mistake;
} MobmindNotice;

// One of a brain's senses. Its texts last as long as the process.
typedef struct MobmindSense {
  // Its name, which is also its variable's.
  const char *name;
  // The group that it looks for.
  const char *group;
} MobmindSense;

// What becomes of an entity.
typedef struct MobmindEntityChange {
  // Its id until now.
  uint64_t old_id;
  // Its id from now on.
  uint64_t new_id;
  // It is gone: it becomes none, and its readings unknown.
  bool is_gone;
} MobmindEntityChange;

// A task that is running.
typedef struct MobmindTask {
  // Which task it is.
  struct MobmindName name;
  // The seconds since it started, on the agent's clock.
  double age;
  // What to answer it with.
  uint32_t ticket;
  // How many arguments it has. `mobmind_agent_task_value` reads them.
  uint32_t value_count;
} MobmindTask;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Adds an agent, which enters its default states. Its id is never 0, and is also given with
// `MOBMIND_STATUS_CUT_OFF`.
MobmindStatus mobmind_agent_spawn(struct MobmindCrowd *crowd, uint64_t *agent);

// Like `mobmind_agent_spawn`, with chance that depends on this seed alone.
MobmindStatus mobmind_agent_spawn_seeded(struct MobmindCrowd *crowd,
                                         uint64_t seed,
                                         uint64_t *agent);

// Removes an agent. It runs no actions and logs no exits.
MobmindStatus mobmind_agent_despawn(struct MobmindCrowd *crowd, uint64_t agent);

// Exits all of an agent's states, with their actions, and then removes it.
MobmindStatus mobmind_agent_retire(struct MobmindCrowd *crowd, uint64_t agent);

// Starts an agent afresh, as for a pool: it exits all states, from a final one too, forgets its
// variables, timers and history, and enters as at spawn. It keeps its id, tuning and time scale.
MobmindStatus mobmind_agent_restart(struct MobmindCrowd *crowd, uint64_t agent);

// An agent's index in its crowd's columns.
uint32_t mobmind_agent_row(uint64_t agent);

// Stores a variable. Nothing is evaluated until the next step or event.
MobmindStatus mobmind_agent_set(struct MobmindCrowd *crowd,
                                uint64_t agent,
                                const char *variable,
                                struct MobmindValue value);

// Sends an event, with values for the first `count` fields of its payload. An event that nothing
// takes is dropped, and so is one that the brain never mentions.
MobmindStatus mobmind_agent_send(struct MobmindCrowd *crowd,
                                 uint64_t agent,
                                 const char *name,
                                 const struct MobmindValue *payload,
                                 size_t count);

// Moves an agent to a state. If that is active, nothing happens unless `reenter` is set.
MobmindStatus mobmind_agent_goto(struct MobmindCrowd *crowd,
                                 uint64_t agent,
                                 const char *state,
                                 bool reenter);

// Stops or restarts an agent's clock. A paused agent still takes events.
MobmindStatus mobmind_agent_set_paused(struct MobmindCrowd *crowd, uint64_t agent, bool paused);

// Starts an agent's chance afresh from a seed.
MobmindStatus mobmind_agent_reseed(struct MobmindCrowd *crowd, uint64_t agent, uint64_t seed);

// Gives an agent a new body, which faces along x. `entity` is the game's id for it, and `space` is
// a `MobmindSpace`. In all calls on a body, the agent 0 stands for one that is yet to be spawned or
// restarted: see `mobmind_body_first_look`.
MobmindStatus mobmind_body_new(struct MobmindCrowd *crowd,
                               uint64_t agent,
                               uint64_t entity,
                               uint32_t space,
                               float radius,
                               struct MobmindPoint position);

// Takes an agent's body away, if it has one. Its standard tasks are then the game's to answer.
MobmindStatus mobmind_body_remove(struct MobmindCrowd *crowd, uint64_t agent);

// Changes a `MobmindFigure`, at once.
MobmindStatus mobmind_body_set(struct MobmindCrowd *crowd,
                               uint64_t agent,
                               uint32_t figure,
                               float value);

// Says where it has got to, and what collisions have left of its velocity. Call it before each step.
MobmindStatus mobmind_body_set_pose(struct MobmindCrowd *crowd,
                                    uint64_t agent,
                                    struct MobmindPoint position,
                                    struct MobmindPoint velocity,
                                    bool on_floor);

// Turns it at once.
MobmindStatus mobmind_body_set_facing(struct MobmindCrowd *crowd,
                                      uint64_t agent,
                                      struct MobmindPoint way);

// Gives it a ring of waypoints.
MobmindStatus mobmind_body_set_waypoints(struct MobmindCrowd *crowd,
                                         uint64_t agent,
                                         const struct MobmindPoint *waypoints,
                                         size_t count);

// Makes one of its senses look for another group than the brain's; with null, for that again.
MobmindStatus mobmind_body_set_group(struct MobmindCrowd *crowd,
                                     uint64_t agent,
                                     const char *sense,
                                     const char *group);

// Leaves a standard task to the game, which then answers it like any other; or takes it back. This
// is not saved.
MobmindStatus mobmind_body_leave_task(struct MobmindCrowd *crowd,
                                      uint64_t agent,
                                      const char *task,
                                      bool is_left);

// Knocks it back. This velocity is added to that of its moves, and dies away by itself.
MobmindStatus mobmind_body_push(struct MobmindCrowd *crowd,
                                uint64_t agent,
                                struct MobmindPoint velocity);

// Says that an entity touches it: once when that begins, or before each step while it lasts.
MobmindStatus mobmind_body_touch(struct MobmindCrowd *crowd, uint64_t agent, uint64_t other);

// Says that its animation has ended, if the game could not give the length.
MobmindStatus mobmind_body_end_animation(struct MobmindCrowd *crowd, uint64_t agent);

// What to do with it, after `mobmind_crowd_act` and its queries.
MobmindStatus mobmind_body_motion(const struct MobmindCrowd *crowd,
                                  uint64_t agent,
                                  struct MobmindMotion *motion);

// Saves all that it remembers, with its figures and waypoints. Keep that with its agent's save.
MobmindStatus mobmind_body_save(const struct MobmindCrowd *crowd,
                                uint64_t agent,
                                uint8_t *buffer,
                                size_t capacity,
                                size_t *count);

// Gives an agent a saved body. Restore the agent first.
MobmindStatus mobmind_body_restore(struct MobmindCrowd *crowd,
                                   uint64_t agent,
                                   const uint8_t *bytes,
                                   size_t length);

// Reads a brain, and the files that it includes, from disk.
MobmindStatus mobmind_brain_open(const char *path, struct MobmindBrain **brain);

// Reads a brain from memory. The first file is the main one; the others are what it includes,
// each named by its path joined to the folder of the file that names it.
MobmindStatus mobmind_brain_load(const struct MobmindFile *files,
                                 size_t count,
                                 struct MobmindBrain **brain);

// Makes a brain of bare states, between which only the host moves. Dotted paths nest, and the
// first state of each parent is its initial one.
MobmindStatus mobmind_brain_from_states(const char *name,
                                        const char *const *paths,
                                        size_t count,
                                        struct MobmindBrain **brain);

// Frees a brain, which crowds made from it do not need. Null is allowed.
void mobmind_brain_free(struct MobmindBrain *brain);

// What messages call the brain. The string lasts as long as the brain.
MobmindStatus mobmind_brain_name(const struct MobmindBrain *brain, const char **name);

// The full paths of all states, in document order. The strings last as long as the brain.
MobmindStatus mobmind_brain_states(const struct MobmindBrain *brain,
                                   const char **buffer,
                                   size_t capacity,
                                   size_t *count);

// The design warnings of `mobmind check`. Their strings last as long as the brain.
MobmindStatus mobmind_brain_warnings(const struct MobmindBrain *brain,
                                     struct MobmindDiagnostic *buffer,
                                     size_t capacity,
                                     size_t *count);

// Writes a number variable of every agent, indexed by `mobmind_agent_row`. Values past the last
// row, and those for rows without an agent, are ignored.
MobmindStatus mobmind_crowd_set_numbers(struct MobmindCrowd *crowd,
                                        const char *variable,
                                        const float *values,
                                        size_t count);

// Like `mobmind_crowd_set_numbers`, for a flag: any byte but 0 is true.
MobmindStatus mobmind_crowd_set_flags(struct MobmindCrowd *crowd,
                                      const char *variable,
                                      const uint8_t *values,
                                      size_t count);

// Like `mobmind_crowd_set_numbers`, from one field of an array of `count` structs. `first` is that
// field in the first struct, and `stride` is a struct's size in bytes.
MobmindStatus mobmind_crowd_gather_numbers(struct MobmindCrowd *crowd,
                                           const char *variable,
                                           const float *first,
                                           size_t stride,
                                           size_t count);

// Like `mobmind_crowd_gather_numbers`, for a flag: any byte but 0 is true.
MobmindStatus mobmind_crowd_gather_flags(struct MobmindCrowd *crowd,
                                         const char *variable,
                                         const uint8_t *first,
                                         size_t stride,
                                         size_t count);

// Reads a number variable of every row.
MobmindStatus mobmind_crowd_get_numbers(const struct MobmindCrowd *crowd,
                                        const char *variable,
                                        float *buffer,
                                        size_t capacity,
                                        size_t *count);

// Reads a flag variable of every row, as 0 or 1.
MobmindStatus mobmind_crowd_get_flags(const struct MobmindCrowd *crowd,
                                      const char *variable,
                                      uint8_t *buffer,
                                      size_t capacity,
                                      size_t *count);

// Makes an empty crowd.
MobmindStatus mobmind_crowd_new(const struct MobmindBrain *brain, struct MobmindCrowd **crowd);

// Frees a crowd, a replica or a playback. Null is allowed.
void mobmind_crowd_free(struct MobmindCrowd *crowd);

// Steps every agent that is not paused. For a replica, this only runs its clock ahead.
MobmindStatus mobmind_crowd_step(struct MobmindCrowd *crowd, double seconds);

// Reads a crowd's size and clock.
MobmindStatus mobmind_crowd_info(const struct MobmindCrowd *crowd, struct MobmindCrowdInfo *info);

// The agents in a state, or all agents if `state` is null, in the order of their rows.
MobmindStatus mobmind_crowd_agents(const struct MobmindCrowd *crowd,
                                   const char *state,
                                   uint64_t *buffer,
                                   size_t capacity,
                                   size_t *count);

// The rows of the agents in a state, in order.
MobmindStatus mobmind_crowd_rows_in(const struct MobmindCrowd *crowd,
                                    const char *state,
                                    uint32_t *buffer,
                                    size_t capacity,
                                    size_t *count);

// Sets where the seeds of agents spawned from now on come from.
MobmindStatus mobmind_crowd_set_seed(struct MobmindCrowd *crowd, uint64_t seed);

// Overrides a param for this crowd.
MobmindStatus mobmind_crowd_set_param(struct MobmindCrowd *crowd,
                                      const char *param,
                                      struct MobmindValue value);

// A param's value in this crowd.
MobmindStatus mobmind_crowd_get_param(const struct MobmindCrowd *crowd,
                                      const char *param,
                                      struct MobmindValue *value);

// The faults of the last brain loaded on this thread. Their strings last until the next load.
MobmindStatus mobmind_last_diagnostics(struct MobmindDiagnostic *buffer,
                                       size_t capacity,
                                       size_t *count);

// After `MOBMIND_STATUS_MISSING_FILE`, the name to supply it under; otherwise empty. It lasts
// until the next load on this thread.
const char *mobmind_last_missing_file(void);

// Takes the next hook that is due, in place of reading the log; pull until its kind is
// `MOBMIND_KIND_NONE`. First come the log's entries, then the oldest request and what it leads
// to, and after a step the updates. A request that failed gives its status: pull on after that.
MobmindStatus mobmind_crowd_next_hook(struct MobmindCrowd *crowd, struct MobmindEntry *hook);

// Asks for an update hook after each step, for every agent in a state that is not paused.
MobmindStatus mobmind_crowd_watch_updates(struct MobmindCrowd *crowd, const char *state);

// For use while handling a hook: like `mobmind_agent_goto`, but it waits until the hooks under
// way are done, so that a change is never lost and never recursive.
MobmindStatus mobmind_agent_request_goto(struct MobmindCrowd *crowd,
                                         uint64_t agent,
                                         const char *state,
                                         bool reenter);

// For use while handling a hook: like `mobmind_agent_send`, but it waits in the same way.
MobmindStatus mobmind_agent_request_send(struct MobmindCrowd *crowd,
                                         uint64_t agent,
                                         const char *name,
                                         const struct MobmindValue *payload,
                                         size_t count);

// For use while handling a hook: like `mobmind_agent_restart`, but it waits in the same way.
MobmindStatus mobmind_agent_request_restart(struct MobmindCrowd *crowd, uint64_t agent);

// Moves the whole log, oldest first, into `buffer`. If that is too short, the log stays as it is.
// It grows until it is read or cleared.
MobmindStatus mobmind_crowd_read_log(struct MobmindCrowd *crowd,
                                     struct MobmindEntry *buffer,
                                     size_t capacity,
                                     size_t *count);

// Like `mobmind_crowd_read_log`, but faster, as it drops the entries whose kinds are not wanted.
// `kinds` has a bit for each that is: `1u << MOBMIND_KIND_ENTER | 1u << MOBMIND_KIND_CUE`.
MobmindStatus mobmind_crowd_read_log_of(struct MobmindCrowd *crowd,
                                        uint32_t kinds,
                                        struct MobmindEntry *buffer,
                                        size_t capacity,
                                        size_t *count);

// Empties the log without reading it.
MobmindStatus mobmind_crowd_clear_log(struct MobmindCrowd *crowd);

// The ticket of a task's start or cancel, on the terms of `mobmind_entry_value`. It is never 0.
MobmindStatus mobmind_entry_ticket(const struct MobmindCrowd *crowd,
                                   const struct MobmindEntry *entry,
                                   uint32_t *ticket);

// One value of an entry's payload, whatever its type. The entry must come from this crowd's latest
// reading of the log or of a hook.
MobmindStatus mobmind_entry_value(const struct MobmindCrowd *crowd,
                                  const struct MobmindEntry *entry,
                                  size_t index,
                                  struct MobmindAny *value);

// Looks up a state by its full path, or by an ending of it that is unique.
MobmindStatus mobmind_crowd_find_state(const struct MobmindCrowd *crowd,
                                       const char *state,
                                       struct MobmindName *name);

// Looks up a cue.
MobmindStatus mobmind_crowd_find_cue(const struct MobmindCrowd *crowd,
                                     const char *cue,
                                     struct MobmindName *name);

// Reads an agent, or tells by `MOBMIND_STATUS_STALE_AGENT` that it is gone.
MobmindStatus mobmind_agent_info(const struct MobmindCrowd *crowd,
                                 uint64_t agent,
                                 struct MobmindAgentInfo *info);

// A variable's value.
MobmindStatus mobmind_agent_get(const struct MobmindCrowd *crowd,
                                uint64_t agent,
                                const char *variable,
                                struct MobmindValue *value);

// Whether a state is active, and its times.
MobmindStatus mobmind_agent_state(const struct MobmindCrowd *crowd,
                                  uint64_t agent,
                                  const char *state,
                                  struct MobmindStateInfo *info);

// The active states that have no children, in document order: one, or one for each region.
MobmindStatus mobmind_agent_leaves(const struct MobmindCrowd *crowd,
                                   uint64_t agent,
                                   struct MobmindName *buffer,
                                   size_t capacity,
                                   size_t *count);

// A timer's length and the seconds left of it; both are negative unless it is running.
MobmindStatus mobmind_agent_timer(const struct MobmindCrowd *crowd,
                                  uint64_t agent,
                                  const char *timer,
                                  double *total,
                                  double *remaining);

// Whether any active state has a tag.
MobmindStatus mobmind_agent_has_tag(const struct MobmindCrowd *crowd,
                                    uint64_t agent,
                                    const char *tag,
                                    bool *found);

// The datum of a key, from the innermost active state that has one.
MobmindStatus mobmind_agent_data(const struct MobmindCrowd *crowd,
                                 uint64_t agent,
                                 const char *key,
                                 struct MobmindDatum *datum);

// Explains, for people to read, why no transition leads to a state right now. `count` includes
// the closing NUL.
MobmindStatus mobmind_agent_why_not(const struct MobmindCrowd *crowd,
                                    uint64_t agent,
                                    const char *state,
                                    char *buffer,
                                    size_t capacity,
                                    size_t *count);

// Explains what an event would do right now, or why it would do nothing.
MobmindStatus mobmind_agent_why_not_event(const struct MobmindCrowd *crowd,
                                          uint64_t agent,
                                          const char *name,
                                          const struct MobmindValue *payload,
                                          size_t payload_count,
                                          char *buffer,
                                          size_t capacity,
                                          size_t *count);

// Records every call from now on, until the recording holds `max_bytes` (0 for no bound).
MobmindStatus mobmind_crowd_start_recording(struct MobmindCrowd *crowd, uint64_t max_bytes);

// Stops recording. The last bytes wait for `mobmind_crowd_take_recording`.
MobmindStatus mobmind_crowd_stop_recording(struct MobmindCrowd *crowd);

// The bytes recorded since they were last taken: append them to the file. Bytes that do not fit
// are kept.
MobmindStatus mobmind_crowd_take_recording(struct MobmindCrowd *crowd,
                                           uint8_t *buffer,
                                           size_t capacity,
                                           size_t *count);

// Opens a recording as a crowd that can be read like any other, and tells which steps it holds.
MobmindStatus mobmind_playback_new(const uint8_t *bytes,
                                   size_t length,
                                   struct MobmindCrowd **playback,
                                   uint64_t *first_step,
                                   uint64_t *last_step);

// Shows the crowd as it was just after a step, or the nearest that is recorded, with that step's log.
MobmindStatus mobmind_playback_seek(struct MobmindCrowd *playback,
                                    uint64_t step);

// Makes an empty replica: a crowd that can be read like any other, and changes only by
// `mobmind_replica_apply`.
MobmindStatus mobmind_replica_new(const struct MobmindBrain *brain, struct MobmindCrowd **replica);

// The whole crowd as it is now, for a replica that joins or has missed a delta.
MobmindStatus mobmind_crowd_full_sync(struct MobmindCrowd *crowd,
                                      uint8_t *buffer,
                                      size_t capacity,
                                      size_t *count);

// All that changed since the last delta, to be sent to every replica, reliably and in order. A
// delta that does not fit is kept, and the next call gives it.
MobmindStatus mobmind_crowd_delta(struct MobmindCrowd *crowd,
                                  uint8_t *buffer,
                                  size_t capacity,
                                  size_t *count);

// Takes a delta or a full sync, and logs what happened on the authority.
MobmindStatus mobmind_replica_apply(struct MobmindCrowd *replica,
                                    const uint8_t *bytes,
                                    size_t length);

// Whether a replica has missed something, and takes no delta until it has had a full sync.
MobmindStatus mobmind_replica_needs_full_sync(const struct MobmindCrowd *replica, bool *needed);

// Saves all that shapes the crowd's future, as bytes that are the same on every platform.
MobmindStatus mobmind_crowd_snapshot(const struct MobmindCrowd *crowd,
                                     uint8_t *buffer,
                                     size_t capacity,
                                     size_t *count);

// Puts a crowd back to a snapshot, which may be of another version of its brain. Ids are as they
// were then. It runs no actions and logs nothing. Agents that it also has keep their bodies.
MobmindStatus mobmind_crowd_restore(struct MobmindCrowd *crowd,
                                    const uint8_t *bytes,
                                    size_t length);

// Saves one agent.
MobmindStatus mobmind_agent_save(const struct MobmindCrowd *crowd,
                                 uint64_t agent,
                                 uint8_t *buffer,
                                 size_t capacity,
                                 size_t *count);

// Adds an agent as `mobmind_agent_save` left it, under a new id. It logs no entries.
MobmindStatus mobmind_agent_spawn_saved(struct MobmindCrowd *crowd,
                                        const uint8_t *bytes,
                                        size_t length,
                                        uint64_t *agent);

// A hash of the crowd's whole state, for finding where two runs part.
MobmindStatus mobmind_crowd_checksum(const struct MobmindCrowd *crowd, uint64_t *checksum);

// Swaps in another version of the brain, keeping states, variables and timers by name. When an
// authority reloads, its replicas must too, before they take its next delta.
MobmindStatus mobmind_crowd_reload(struct MobmindCrowd *crowd, const struct MobmindBrain *brain);

// What the last reload or restore had to drop or move, a line for each thing; often empty.
// `count` includes the closing NUL.
MobmindStatus mobmind_crowd_migration(const struct MobmindCrowd *crowd,
                                      char *buffer,
                                      size_t capacity,
                                      size_t *count);

// Lets the body of agent 0 look round, so that its agent's first actions have readings. Answer the
// queries; then the next spawn takes it, or if `agent` is not 0, that agent's restart. Of
// `settings`, as for `mobmind_agent_spawn_as`, the params count.
MobmindStatus mobmind_body_first_look(struct MobmindCrowd *crowd,
                                      struct MobmindTargets *targets,
                                      uint64_t agent,
                                      const struct MobmindSetting *settings,
                                      size_t count);

// Comes before `mobmind_crowd_step`, with the same `seconds`. Once its queries are answered, the
// agents that have bodies have their targets, readings and events.
MobmindStatus mobmind_crowd_sense(struct MobmindCrowd *crowd,
                                  struct MobmindTargets *targets,
                                  double seconds);

// Comes after `mobmind_crowd_step`, and runs the standard tasks. Once its queries are answered, each
// body has its motion.
MobmindStatus mobmind_crowd_act(struct MobmindCrowd *crowd,
                                struct MobmindTargets *targets);

// Takes the answers to the last batch of queries, and gives the next. After a sense, an act or a
// first look, call it until `count` is 0. The array is the crowd's, and lasts until the next of
// these four calls.
MobmindStatus mobmind_crowd_next_queries(struct MobmindCrowd *crowd,
                                         struct MobmindTargets *targets,
                                         struct MobmindQuery **queries,
                                         size_t *count);

// Lets every body within a distance of a point hear a noise there, in the next step.
MobmindStatus mobmind_crowd_noise(struct MobmindCrowd *crowd, struct MobmindPoint at, float within);

// What bodies could not do in the last step, in order.
MobmindStatus mobmind_crowd_notices(const struct MobmindCrowd *crowd,
                                    struct MobmindNotice *buffer,
                                    size_t capacity,
                                    size_t *count);

// The senses of the crowd's brain.
MobmindStatus mobmind_crowd_senses(const struct MobmindCrowd *crowd,
                                   struct MobmindSense *buffer,
                                   size_t capacity,
                                   size_t *count);

// Whether a task is one that bodies run. Its starts and cancels are logged all the same.
MobmindStatus mobmind_crowd_is_standard_task(const struct MobmindCrowd *crowd,
                                             const char *task,
                                             bool *is_standard);

// Makes a game's squads. Each comes to be when it is first named.
MobmindStatus mobmind_squads_new(struct MobmindSquads **squads);

// Frees them. Null is allowed.
void mobmind_squads_free(struct MobmindSquads *squads);

// Applies members' writes, hands out shared values and tokens and, if `with_events` is set,
// delivers told events. Call it between steps with every crowd that has members, always in the same
// order. `seconds` is the time since the last call.
MobmindStatus mobmind_squads_update(struct MobmindSquads *squads,
                                    double seconds,
                                    struct MobmindCrowd *const *crowds,
                                    size_t count,
                                    bool with_events);

// Sets how many of a token a squad has; if `count` is negative, as many as its brains say.
// Lowering it takes none from those who hold them.
MobmindStatus mobmind_squads_set_token_count(struct MobmindSquads *squads,
                                             const char *squad,
                                             const char *token,
                                             int32_t count);

// Stores a shared variable. Members that can hold the value get it at the next update.
MobmindStatus mobmind_squads_set(struct MobmindSquads *squads,
                                 const char *squad,
                                 const char *variable,
                                 struct MobmindAny value);

// A shared variable. It is none until a member or the game has written it.
MobmindStatus mobmind_squads_get(const struct MobmindSquads *squads,
                                 const char *squad,
                                 const char *variable,
                                 struct MobmindAny *value);

// Like `mobmind_agent_goto`, which refuses a member's goto to a state that claims a token. This
// gives it the token, if one was free at the last update.
MobmindStatus mobmind_squads_goto(struct MobmindSquads *squads,
                                  struct MobmindCrowd *crowd,
                                  uint64_t agent,
                                  const char *state);

// Saves the squads. Keep these bytes with the snapshots of their crowds.
MobmindStatus mobmind_squads_snapshot(const struct MobmindSquads *squads,
                                      uint8_t *buffer,
                                      size_t capacity,
                                      size_t *count);

// Puts the squads back to a snapshot.
MobmindStatus mobmind_squads_restore(struct MobmindSquads *squads,
                                     const uint8_t *bytes,
                                     size_t length);

// Like `mobmind_crowd_entities`, for shared variables.
MobmindStatus mobmind_squads_entities(struct MobmindSquads *squads,
                                      uint64_t *buffer,
                                      size_t capacity,
                                      size_t *count);

// Like `mobmind_crowd_change_entities`, for shared variables.
MobmindStatus mobmind_squads_change_entities(struct MobmindSquads *squads,
                                             const struct MobmindEntityChange *changes,
                                             size_t count);

// Whether the crowd's brain has tokens or shared variables, or tells events. If no brain of a game
// does, there is no need for squads.
MobmindStatus mobmind_crowd_uses_squad(const struct MobmindCrowd *crowd, bool *uses);

// Puts an agent in the squad of this name, or with null, in none. If that is a change, its states
// that hold a token fail. A member relies on `mobmind_squads_update`.
MobmindStatus mobmind_agent_set_squad(struct MobmindCrowd *crowd,
                                      uint64_t agent,
                                      const char *squad);

// The name of an agent's squad, which lasts as long as the process; or null.
MobmindStatus mobmind_agent_squad(const struct MobmindCrowd *crowd,
                                  uint64_t agent,
                                  const char **squad);

// Whether an agent holds a token.
MobmindStatus mobmind_agent_holds_token(const struct MobmindCrowd *crowd,
                                        uint64_t agent,
                                        const char *token,
                                        bool *held);

// The message of the last call that failed on this thread; never null. It lasts until the next
// one fails.
const char *mobmind_last_error(void);

// The library's version, such as "1.2.3".
const char *mobmind_version(void);

// Makes a world's targets. They serve all its crowds, and need no saving.
MobmindStatus mobmind_targets_new(struct MobmindTargets **targets);

// Frees them. Null is allowed.
void mobmind_targets_free(struct MobmindTargets *targets);

// Adds an entity, or moves it. The last three may be zero: `facing` serves `pick_point`, bodies
// touch it within `radius`, and rays are aimed `height` above it.
MobmindStatus mobmind_targets_place(struct MobmindTargets *targets,
                                    uint64_t entity,
                                    struct MobmindPoint position,
                                    struct MobmindPoint facing,
                                    float radius,
                                    float height);

// Says that an entity is gone. It leaves its groups, and becomes none for agents with bodies.
MobmindStatus mobmind_targets_remove(struct MobmindTargets *targets, uint64_t entity);

// Puts a placed entity in a group that senses look for, or takes it out.
MobmindStatus mobmind_targets_set_member(struct MobmindTargets *targets,
                                         uint64_t entity,
                                         const char *group,
                                         bool is_member);

// Says that a task has succeeded, with a result unless that is null. The steps go on within this
// call. A ticket that is no longer running changes nothing.
MobmindStatus mobmind_agent_finish(struct MobmindCrowd *crowd,
                                   uint64_t agent,
                                   uint32_t ticket,
                                   const struct MobmindAny *result);

// Says that a task has failed, in the way of `mobmind_agent_finish`.
MobmindStatus mobmind_agent_fail(struct MobmindCrowd *crowd, uint64_t agent, uint32_t ticket);

// For use while handling a hook: like `mobmind_agent_finish`, but it waits until the hooks under
// way are done.
MobmindStatus mobmind_agent_request_finish(struct MobmindCrowd *crowd,
                                           uint64_t agent,
                                           uint32_t ticket,
                                           const struct MobmindAny *result);

// For use while handling a hook: like `mobmind_agent_fail`, but it waits in the same way.
MobmindStatus mobmind_agent_request_fail(struct MobmindCrowd *crowd,
                                         uint64_t agent,
                                         uint32_t ticket);

// An agent's running tasks. A restore logs no starts, so take the tasks up again from here.
MobmindStatus mobmind_agent_tasks(const struct MobmindCrowd *crowd,
                                  uint64_t agent,
                                  struct MobmindTask *buffer,
                                  size_t capacity,
                                  size_t *count);

// One argument of a running task, as it was at the start.
MobmindStatus mobmind_agent_task_value(const struct MobmindCrowd *crowd,
                                       uint64_t agent,
                                       uint32_t ticket,
                                       size_t index,
                                       struct MobmindAny *value);

// Looks up a task.
MobmindStatus mobmind_crowd_find_task(const struct MobmindCrowd *crowd,
                                      const char *task,
                                      struct MobmindName *name);

// The position of a field among a task's arguments.
MobmindStatus mobmind_crowd_find_task_field(const struct MobmindCrowd *crowd,
                                            const char *task,
                                            const char *field,
                                            size_t *index);

// Like `mobmind_agent_spawn`, with variables, tuning, a time scale and a squad that apply before
// the agent enters any state. `squad` and `seed` may be null.
MobmindStatus mobmind_agent_spawn_as(struct MobmindCrowd *crowd,
                                     const struct MobmindSetting *settings,
                                     size_t count,
                                     float time_scale,
                                     const char *squad,
                                     const uint64_t *seed,
                                     uint64_t *agent);

// Overrides a param for this agent alone, at once.
MobmindStatus mobmind_agent_tune(struct MobmindCrowd *crowd,
                                 uint64_t agent,
                                 const char *param,
                                 struct MobmindAny value);

// Gives an agent its crowd's value of a param again.
MobmindStatus mobmind_agent_untune(struct MobmindCrowd *crowd, uint64_t agent, const char *param);

// A param's value for this agent: its own, or else its crowd's.
MobmindStatus mobmind_agent_param(const struct MobmindCrowd *crowd,
                                  uint64_t agent,
                                  const char *param,
                                  struct MobmindAny *value);

// Makes an agent's clock run at this rate, from 0 to 1,000.
MobmindStatus mobmind_agent_set_time_scale(struct MobmindCrowd *crowd, uint64_t agent, float scale);

// The rate of an agent's clock.
MobmindStatus mobmind_agent_time_scale(const struct MobmindCrowd *crowd,
                                       uint64_t agent,
                                       float *scale);

// Like `mobmind_agent_set`. Another entity or point makes its readings unknown: write those after it.
MobmindStatus mobmind_agent_set_any(struct MobmindCrowd *crowd,
                                    uint64_t agent,
                                    const char *variable,
                                    struct MobmindAny value);

// Like `mobmind_agent_get`.
MobmindStatus mobmind_agent_get_any(const struct MobmindCrowd *crowd,
                                    uint64_t agent,
                                    const char *variable,
                                    struct MobmindAny *value);

// Like `mobmind_agent_send`.
MobmindStatus mobmind_agent_send_any(struct MobmindCrowd *crowd,
                                     uint64_t agent,
                                     const char *name,
                                     const struct MobmindAny *payload,
                                     size_t count);

// Like `mobmind_agent_request_send`.
MobmindStatus mobmind_agent_request_send_any(struct MobmindCrowd *crowd,
                                             uint64_t agent,
                                             const char *name,
                                             const struct MobmindAny *payload,
                                             size_t count);

// Like `mobmind_agent_why_not_event`.
MobmindStatus mobmind_agent_why_not_event_any(const struct MobmindCrowd *crowd,
                                              uint64_t agent,
                                              const char *name,
                                              const struct MobmindAny *payload,
                                              size_t payload_count,
                                              char *buffer,
                                              size_t capacity,
                                              size_t *count);

// Like `mobmind_crowd_set_param`.
MobmindStatus mobmind_crowd_set_param_any(struct MobmindCrowd *crowd,
                                          const char *param,
                                          struct MobmindAny value);

// Like `mobmind_crowd_get_param`.
MobmindStatus mobmind_crowd_get_param_any(const struct MobmindCrowd *crowd,
                                          const char *param,
                                          struct MobmindAny *value);

// The names in the `one_of` lists of the brain's variables, params, events and tasks' results, for
// matching them with an enum. Each is at the address that a value's `text` will have.
MobmindStatus mobmind_crowd_choices(const struct MobmindCrowd *crowd,
                                    const char **buffer,
                                    size_t capacity,
                                    size_t *count);

// The entities that the crowd holds, in variables, params, bodies and payloads that wait, in rising
// order.
MobmindStatus mobmind_crowd_entities(struct MobmindCrowd *crowd,
                                     uint64_t *buffer,
                                     size_t capacity,
                                     size_t *count);

// Renames or forgets entities wherever the crowd holds them, all at once. Call it when the game
// frees one, and after a restore if ids differ from run to run.
MobmindStatus mobmind_crowd_change_entities(struct MobmindCrowd *crowd,
                                            const struct MobmindEntityChange *changes,
                                            size_t count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MOBMIND_H */


#ifndef MOBMIND_VALUE_HELPERS
#define MOBMIND_VALUE_HELPERS

// A number as a value.
static inline MobmindValue mobmind_number(float number) {
  MobmindValue value = {MOBMIND_TYPE_NUMBER, number};
  return value;
}

// A flag as a value.
static inline MobmindValue mobmind_flag(bool flag) {
  MobmindValue value = {MOBMIND_TYPE_FLAG, flag ? 1.0f : 0.0f};
  return value;
}

// No entity, or no point.
static inline MobmindAny mobmind_any_none(void) {
  MobmindAny value = {MOBMIND_TYPE_NONE, 0, 0, 0, NULL, 0, 0, 0};
  return value;
}

// A number.
static inline MobmindAny mobmind_any_number(float number) {
  MobmindAny value = {MOBMIND_TYPE_NUMBER, number, 0, 0, NULL, 0, 0, 0};
  return value;
}

// A flag.
static inline MobmindAny mobmind_any_flag(bool flag) {
  MobmindAny value = {MOBMIND_TYPE_FLAG, flag ? 1.0f : 0.0f, 0, 0, NULL, 0, 0, 0};
  return value;
}

// A whole number.
static inline MobmindAny mobmind_any_int(int64_t integer) {
  MobmindAny value = {MOBMIND_TYPE_INT, (float)integer, integer, 0, NULL, 0, 0, 0};
  return value;
}

// The choice of this name.
static inline MobmindAny mobmind_any_choice(const char *name) {
  MobmindAny value = {MOBMIND_TYPE_CHOICE, 0, 0, 0, name, 0, 0, 0};
  return value;
}

// An entity. Any id will do, 0 too.
static inline MobmindAny mobmind_any_entity(uint64_t entity) {
  MobmindAny value = {MOBMIND_TYPE_ENTITY, 0, 0, entity, NULL, 0, 0, 0};
  return value;
}

// A point.
static inline MobmindAny mobmind_any_point(float x, float y, float z) {
  MobmindAny value = {MOBMIND_TYPE_POINT, 0, 0, 0, NULL, x, y, z};
  return value;
}

#endif  // MOBMIND_VALUE_HELPERS
