#include "check.h"

#define NEAR(actual, expected, within) CHECK((actual) >= (expected) - (within) && (actual) <= (expected) + (within))

enum { HERO = 1, WOLF = 2 };

// A floor from 0 to 300, with a wall at its right end. Without `is_solid`, no query is answered.
typedef struct {
  MobmindCrowd *crowd;
  MobmindTargets *targets;
  uint64_t agent;
  MobmindMotion motion;
  bool is_solid;
} World;

static MobmindPoint at(float x, float y) {
  MobmindPoint point = {x, y, 0};
  return point;
}

static uint32_t yes_if(bool holds) { return holds ? MOBMIND_ANSWER_YES : MOBMIND_ANSWER_NO; }

static void answer(MobmindQuery *query) {
  switch (query->question) {
    case MOBMIND_QUESTION_SIGHT:
      CHECK(query->has_target && query->target == HERO && query->body == WOLF);
      query->answer = yes_if(query->to.x < 300);
      break;
    case MOBMIND_QUESTION_WALL: query->answer = yes_if(query->to.x >= 300); break;
    case MOBMIND_QUESTION_FLOOR: query->answer = yes_if(query->to.x >= 0); break;
    case MOBMIND_QUESTION_PATH:
      query->answer = MOBMIND_ANSWER_YES;
      if (query->from.x < 1 && query->from.y < 29) query->point = at(0, 30);
      break;
    case MOBMIND_QUESTION_ANIMATION:
      query->answer = yes_if(strcmp(query->animation, "swing") == 0);
      query->seconds = 0.5f;
      break;
    default: break;
  }
}

static void answer_all(World *world) {
  MobmindQuery *queries;
  size_t count;
  do {
    OK(mobmind_crowd_next_queries(world->crowd, world->targets, &queries, &count));
    for (size_t i = 0; world->is_solid && i < count; i++) answer(&queries[i]);
  } while (count > 0);
}

static void look_round(World *world, uint32_t space, float x, const MobmindSetting *setting) {
  OK(mobmind_body_new(world->crowd, 0, WOLF, space, 10, at(x, 0)));
  OK(mobmind_body_first_look(world->crowd, world->targets, world->agent, setting, setting != NULL));
  answer_all(world);
}

static void put_hero(World *world, float x) {
  OK(mobmind_targets_place(world->targets, HERO, at(x, 0), at(0, 0), 0, 0));
  OK(mobmind_targets_set_member(world->targets, HERO, "player", true));
}

static World world_of(MobmindBrain *brain, bool is_solid, uint32_t space, float x, float hero) {
  World world;
  memset(&world, 0, sizeof world);
  world.is_solid = is_solid;
  OK(mobmind_crowd_new(brain, &world.crowd));
  mobmind_brain_free(brain);
  OK(mobmind_targets_new(&world.targets));
  put_hero(&world, hero);
  look_round(&world, space, x, NULL);
  OK(mobmind_agent_spawn(world.crowd, &world.agent));
  return world;
}

static void end(World *world) {
  mobmind_targets_free(world->targets);
  mobmind_crowd_free(world->crowd);
}

static void run(World *world, int steps, double seconds) {
  for (int step = 0; step < steps; step++) {
    OK(mobmind_crowd_sense(world->crowd, world->targets, seconds));
    answer_all(world);
    OK(mobmind_crowd_step(world->crowd, seconds));
    OK(mobmind_crowd_act(world->crowd, world->targets));
    answer_all(world);
    OK(mobmind_body_motion(world->crowd, world->agent, &world->motion));
    OK(mobmind_body_set_pose(world->crowd, world->agent, world->motion.position, world->motion.velocity, true));
    OK(mobmind_crowd_clear_log(world->crowd));
  }
}

// In hundredths of a second.
static int until(World *world, const char *state) {
  int steps = 0;
  for (; strcmp(leaf_of(world->crowd, world->agent), state) != 0; steps++) {
    CHECK(steps < 2000);
    run(world, 1, 0.01);
  }
  return steps;
}

static uint32_t kind_of_player(const World *world) {
  MobmindAny player;
  OK(mobmind_agent_get_any(world->crowd, world->agent, "player", &player));
  return player.kind;
}

static void the_charger_meets_its_figures_and_is_saved(void) {
  World world = world_of(open_brain("../../brains/whole/charger.brain.toml"), false, MOBMIND_SPACE_TOP_DOWN, 0, 190);
  CHECK(until(&world, "chase") == 40);
  NEAR(world.motion.velocity.x, 40, 0.001);
  NEAR(until(&world, "windup"), 100, 2);
  CHECK(until(&world, "dash") == 75);
  NEAR(world.motion.velocity.x, 394, 0.1);

  Bytes minds, body;
  TAKE(minds, mobmind_crowd_snapshot, world.crowd);
  TAKE(body, mobmind_body_save, world.crowd, world.agent);
  NEAR(until(&world, "chase"), 92, 1);
  float stop = world.motion.position.x;
  NEAR(stop, 40 + 40 / 15.0 + 375 / 3.0, 1.5);
  OK(mobmind_crowd_restore(world.crowd, minds.bytes, minds.length));
  GIVES(BAD_DATA, mobmind_body_restore(world.crowd, world.agent, body.bytes, body.length - 1));
  OK(mobmind_body_restore(world.crowd, world.agent, body.bytes, body.length));
  until(&world, "chase");
  CHECK(world.motion.position.x == stop);
  free(minds.bytes);
  free(body.bytes);

  uint64_t held[4];
  size_t count;
  MobmindEntityChange change = {WOLF, 9, false};
  OK(mobmind_crowd_change_entities(world.crowd, &change, 1));
  OK(mobmind_crowd_entities(world.crowd, held, 4, &count));
  CHECK(count == 2 && held[0] == HERO && held[1] == 9);
  OK(mobmind_targets_remove(world.targets, HERO));
  run(&world, 2, 0);
  run(&world, 2, 1e6);
  CHECK(kind_of_player(&world) == MOBMIND_TYPE_NONE);
  NEAR(world.motion.position.x, 190, 200);
  end(&world);
}

static void the_golem_keeps_to_its_floor_and_runs_on_sight(void) {
  World world = world_of(open_brain("../../brains/whole/golem.brain.toml"), true, MOBMIND_SPACE_SIDE_ON_Y_UP, 200, 320);
  // So little that it stays level with the player, though this floor does not hold it up.
  OK(mobmind_body_set(world.crowd, world.agent, MOBMIND_FIGURE_GRAVITY, 0.001f));
  CHECK(until(&world, "walk") == 200);
  NEAR(world.motion.velocity.x, 60, 0.001);
  until(&world, "idle");
  NEAR(world.motion.position.x, 287.5, 1);
  until(&world, "walk");
  until(&world, "idle");
  NEAR(world.motion.position.x, 12.5, 1);
  put_hero(&world, 100);
  OK(mobmind_body_set_facing(world.crowd, world.agent, at(1, 0)));
  CHECK(until(&world, "run") == 1);
  NEAR(world.motion.velocity.x, 180, 0.001);
  end(&world);
}

static World grunt(void) {
  MobmindBrain *brain;
  MobmindFile file = file_of("grunt.brain.toml",
                             "params.sight = 500\ntasks.roar = {}\n"
                             "senses.player = { group = 'player', range = 'sight', sight = true }\n"
                             "[state]\nany = [{ to = 'patrol', on = 'noise' }, { to = 'lost', on = 'touch' }]\n"
                             "[state.chase]\nsteps = ['move_to(player, speed = 100, within = 50)', 'play(swing)', 'play(gloat)']\n"
                             "go = [{ to = 'lost', failed = true }]\n"
                             "[state.lost]\n[state.patrol]\nsteps = ['patrol(speed = 10)', 'roar()']\n");
  OK(mobmind_brain_load(&file, 1, &brain));
  return world_of(brain, true, MOBMIND_SPACE_TOP_DOWN, 0, 150);
}

static void paths_animations_and_events_reach_a_body(void) {
  World world = grunt();
  run(&world, 30, 0.01);
  NEAR(world.motion.position.y, 30, 0.001);
  while (!world.motion.animation) run(&world, 1, 0.01);
  SAME(world.motion.animation, "swing");
  CHECK(world.motion.animation_starts && world.motion.animation_speed == 1);
  OK(mobmind_body_end_animation(world.crowd, world.agent));
  CHECK(until(&world, "lost") == 1);
  MobmindNotice notice;
  size_t count;
  OK(mobmind_crowd_notices(world.crowd, &notice, 1, &count));
  CHECK(count == 1 && notice.agent == world.agent && notice.is_mistake);
  SAME(notice.text, "`play`: there is no animation \"gloat\"");

  MobmindPoint waypoint = at(-900, world.motion.position.y);
  OK(mobmind_body_set_waypoints(world.crowd, world.agent, &waypoint, 1));
  OK(mobmind_crowd_noise(world.crowd, at(0, 0), 200));
  CHECK(until(&world, "patrol") == 1);
  NEAR(world.motion.velocity.x, -10, 0.001);
  OK(mobmind_body_leave_task(world.crowd, world.agent, "patrol", true));
  OK(mobmind_body_push(world.crowd, world.agent, at(0, 100)));
  run(&world, 1, 0.01);
  CHECK(world.motion.is_replaced && world.motion.velocity.x == 0 && world.motion.velocity.y > 90);
  OK(mobmind_body_touch(world.crowd, world.agent, HERO));
  CHECK(until(&world, "lost") == 1);
  OK(mobmind_body_set_group(world.crowd, world.agent, "player", "nobody"));
  run(&world, 1, 0.01);
  CHECK(kind_of_player(&world) == MOBMIND_TYPE_NONE);

  MobmindSense sense;
  bool is_standard[2];
  OK(mobmind_crowd_senses(world.crowd, &sense, 1, &count));
  SAME(sense.group, "player");
  OK(mobmind_crowd_is_standard_task(world.crowd, "play", &is_standard[0]));
  OK(mobmind_crowd_is_standard_task(world.crowd, "roar", &is_standard[1]));
  CHECK(is_standard[0] && !is_standard[1]);
  end(&world);
}

static void a_first_look_serves_one_spawn_or_restart(void) {
  World world = grunt();
  MobmindSetting short_sight = {"sight", mobmind_any_number(100)};
  CHECK(kind_of_player(&world) == MOBMIND_TYPE_ENTITY);
  look_round(&world, MOBMIND_SPACE_TOP_DOWN, 0, &short_sight);
  OK(mobmind_agent_restart(world.crowd, world.agent));
  CHECK(kind_of_player(&world) == MOBMIND_TYPE_NONE);

  uint64_t other;
  look_round(&world, MOBMIND_SPACE_TOP_DOWN, 77, NULL);
  OK(mobmind_agent_spawn(world.crowd, &other));
  GIVES(BAD_ARGUMENT, mobmind_body_motion(world.crowd, other, &world.motion));
  OK(mobmind_agent_restart(world.crowd, world.agent));
  OK(mobmind_body_motion(world.crowd, world.agent, &world.motion));
  CHECK(kind_of_player(&world) == MOBMIND_TYPE_ENTITY && world.motion.position.x == 77);
  GIVES(BAD_ARGUMENT, mobmind_body_first_look(world.crowd, world.targets, 0, NULL, 0));
  SAYS("mobmind_body_new");
  end(&world);
}

static void misuse_is_refused(void) {
  World world = grunt();
  float not_a_number = strtof("nan", NULL);
  GIVES(BAD_ARGUMENT, mobmind_body_set_pose(world.crowd, world.agent, at(not_a_number, 0), at(0, 0), true));
  SAYS("position");
  GIVES(BAD_ARGUMENT, mobmind_body_new(world.crowd, world.agent, WOLF, 99, 10, at(0, 0)));
  GIVES(BAD_ARGUMENT, mobmind_body_new(world.crowd, world.agent, WOLF, MOBMIND_SPACE_FLYING, 0, at(0, 0)));
  GIVES(BAD_ARGUMENT, mobmind_body_set(world.crowd, world.agent, 99, 1));
  GIVES(BAD_ARGUMENT, mobmind_targets_place(world.targets, HERO, at(0, not_a_number), at(0, 0), 0, 0));
  GIVES(BAD_ARGUMENT, mobmind_targets_set_member(world.targets, 99, "player", true));
  GIVES(UNKNOWN_NAME, mobmind_body_set_group(world.crowd, world.agent, "playr", NULL));
  GIVES(BAD_STEP, mobmind_crowd_sense(world.crowd, world.targets, -1));
  GIVES(NULL_POINTER, mobmind_crowd_act(world.crowd, NULL));
  GIVES(STALE_AGENT, mobmind_body_push(world.crowd, world.agent + 1, at(0, 0)));

  MobmindQuery *queries;
  size_t count;
  OK(mobmind_crowd_sense(world.crowd, world.targets, 0.01));
  OK(mobmind_crowd_next_queries(world.crowd, world.targets, &queries, &count));
  CHECK(count == 1 && queries[0].agent == world.agent);
  queries[0].answer = 99;
  GIVES(BAD_ARGUMENT, mobmind_crowd_next_queries(world.crowd, world.targets, &queries, &count));
  // A batch that is abandoned costs only its own step.
  run(&world, 30, 0.01);
  NEAR(world.motion.position.y, 30, 0.001);

  OK(mobmind_crowd_sense(world.crowd, world.targets, 0.01));
  OK(mobmind_crowd_next_queries(world.crowd, world.targets, &queries, &count));
  OK(mobmind_body_remove(world.crowd, world.agent));
  answer_all(&world);
  GIVES(BAD_ARGUMENT, mobmind_body_motion(world.crowd, world.agent, &world.motion));
  SAYS("no body");
  end(&world);
}

void test_bodies(void) {
  the_charger_meets_its_figures_and_is_saved();
  the_golem_keeps_to_its_floor_and_runs_on_sight();
  paths_animations_and_events_reach_a_body();
  a_first_look_serves_one_spawn_or_restart();
  misuse_is_refused();
}
