// Ints, choices, entities, points and texts; tuning, time scales and pools.

#include "check.h"

#define HUNTER "hunter.brain.toml"
#define FAR_ID UINT64_C(0xfedcba9876543211)

static MobmindAny variable(const MobmindCrowd *crowd, uint64_t agent, const char *name) {
  MobmindAny value;
  OK(mobmind_agent_get_any(crowd, agent, name, &value));
  return value;
}

static void provoke(MobmindCrowd *crowd, uint64_t agent, uint64_t foe) {
  OK(mobmind_agent_set_any(crowd, agent, "foe", mobmind_any_entity(foe)));
  OK(mobmind_agent_set(crowd, agent, "foe.distance", mobmind_number(50)));
}

static void every_type_goes_in_and_comes_out(void) {
  uint64_t agent;
  MobmindCrowd *crowd = crowd_of(HUNTER, &agent, 1);
  CHECK(sizeof(MobmindValue) == 8);
  CHECK(variable(crowd, agent, "foe").kind == MOBMIND_TYPE_NONE);
  const MobmindAny hit[] = {mobmind_any_entity(FAR_ID), mobmind_any_point(1, 2, 3)};
  char why[256];
  size_t count;
  OK(mobmind_agent_why_not_event_any(crowd, agent, "hit", hit, 2, why, sizeof why, &count));
  OK(mobmind_agent_send_any(crowd, agent, "hit", hit, 2));
  CHECK(variable(crowd, agent, "foe").entity == FAR_ID);
  OK(mobmind_agent_set_any(crowd, agent, "weapon", mobmind_any_choice("long_bow")));
  OK(mobmind_agent_set_any(crowd, agent, "arrows", mobmind_any_int(9)));
  const float near = 50;
  OK(mobmind_crowd_set_numbers(crowd, "foe.distance", &near, 1));
  OK(mobmind_crowd_step(crowd, 0.5));
  OK(mobmind_crowd_step(crowd, 0.5));

  MobmindEntry log[16];
  MobmindAny value;
  OK(mobmind_crowd_read_log(crowd, log, 16, &count));
  const MobmindEntry *mark = log, *shot = log;
  while (strcmp(mark->name.text, "mark")) mark++;
  while (strcmp(shot->name.text, "shoot")) shot++;
  OK(mobmind_entry_value(crowd, mark, 0, &value));
  CHECK(value.kind == MOBMIND_TYPE_POINT && value.x == 1 && value.y == 2 && value.z == 3);
  OK(mobmind_entry_value(crowd, shot, 0, &value));
  CHECK(value.entity == FAR_ID && shot->payload[0].kind == MOBMIND_TYPE_ENTITY);
  OK(mobmind_entry_value(crowd, shot, 1, &value));
  const char *choices[2];
  OK(mobmind_crowd_choices(crowd, choices, 2, &count));
  CHECK(value.kind == MOBMIND_TYPE_CHOICE && value.text == choices[1]);
  SAME(value.text, "long_bow");
  OK(mobmind_entry_value(crowd, shot, 2, &value));
  CHECK(value.kind == MOBMIND_TYPE_INT && value.integer == 8 && shot->payload[2].number == 8);
  OK(mobmind_entry_value(crowd, shot, 3, &value));
  GIVES(BAD_ARGUMENT, mobmind_entry_value(crowd, mark, 1, &value));
  SAME(log_of(crowd), "");
  GIVES(BAD_ARGUMENT, mobmind_entry_value(crowd, shot, 0, &value));
  mobmind_crowd_free(crowd);
  SAME(value.text, "bow/弦.ogg");
}

static void a_wrong_value_names_its_place_and_changes_nothing(void) {
  uint64_t agent, spawned;
  MobmindCrowd *crowd = crowd_of(HUNTER, &agent, 1);
  const uint64_t before = checksum_of(crowd);
  GIVES(WRONG_TYPE, mobmind_agent_set_any(crowd, agent, "foe", mobmind_any_number(1)));
  SAYS("`foe`");
  GIVES(WRONG_TYPE, mobmind_agent_tune(crowd, agent, "windup", mobmind_any_flag(true)));
  GIVES(BAD_ARGUMENT, mobmind_agent_set_any(crowd, agent, "arrows", mobmind_any_int(16777217)));
  GIVES(BAD_ARGUMENT, mobmind_agent_set_any(crowd, agent, "weapon", mobmind_any_choice("axe")));
  SAYS("`long_bow`");
  GIVES(NULL_POINTER, mobmind_agent_set_any(crowd, agent, "weapon", mobmind_any_choice(NULL)));
  GIVES(BAD_UTF8, mobmind_crowd_set_param_any(crowd, "favourite", mobmind_any_choice("\xff")));
  MobmindAny odd = mobmind_any_none();
  odd.kind = 99;
  GIVES(BAD_ARGUMENT, mobmind_agent_set_any(crowd, agent, "foe", odd));
  GIVES(BAD_ARGUMENT, mobmind_agent_set_time_scale(crowd, agent, -1));
  MobmindValue narrow;
  GIVES(WRONG_TYPE, mobmind_agent_get(crowd, agent, "foe", &narrow));
  GIVES(WRONG_TYPE, mobmind_crowd_get_param(crowd, "favourite", &narrow));
  SAYS("_any");
  OK(mobmind_agent_get(crowd, agent, "arrows", &narrow));
  OK(mobmind_agent_set(crowd, agent, "arrows", narrow));
  const MobmindSetting typo = {"windupp", mobmind_any_number(1)};
  GIVES(UNKNOWN_NAME, mobmind_agent_spawn_as(crowd, &typo, 1, 1, NULL, NULL, &spawned));
  SAYS("`windup`");
  CHECK(spawned == 0 && checksum_of(crowd) == before);
  mobmind_crowd_free(crowd);
}

static void an_elite_is_tuned_from_its_first_moment(void) {
  uint64_t plain, elite, seed = 7;
  MobmindCrowd *crowd = crowd_of(HUNTER, &plain, 1);
  const MobmindSetting settings[] = {{"favourite", mobmind_any_choice("long_bow")}, {"arrows", mobmind_any_int(20)}};
  OK(mobmind_agent_spawn_as(crowd, settings, 2, 2, NULL, &seed, &elite));
  SAME(variable(crowd, elite, "weapon").text, "long_bow");
  CHECK(variable(crowd, elite, "arrows").integer == 20);
  OK(mobmind_agent_tune(crowd, elite, "windup", mobmind_any_number(0.2f)));
  provoke(crowd, plain, 1);
  provoke(crowd, elite, 1);
  OK(mobmind_crowd_step(crowd, 0.1));
  OK(mobmind_crowd_step(crowd, 0.1));
  SAME(leaf_of(crowd, plain), "aim");
  SAME(leaf_of(crowd, elite), "spent");

  MobmindAny value;
  float scale;
  OK(mobmind_agent_restart(crowd, elite));
  OK(mobmind_agent_time_scale(crowd, elite, &scale));
  OK(mobmind_agent_param(crowd, elite, "windup", &value));
  CHECK(scale == 2 && value.number == 0.2f);
  OK(mobmind_agent_untune(crowd, elite, "windup"));
  OK(mobmind_agent_param(crowd, elite, "windup", &value));
  CHECK(value.number == 0.5f);
  OK(mobmind_crowd_get_param_any(crowd, "favourite", &value));
  SAME(value.text, "sword");
  mobmind_crowd_free(crowd);
}

static void restarting_and_retiring_run_the_exits(void) {
  uint64_t agent;
  MobmindCrowd *crowd = crowd_of(HUNTER, &agent, 1);
  OK(mobmind_agent_goto(crowd, agent, "aim", false));
  OK(mobmind_crowd_clear_log(crowd));
  const MobmindAny hit[] = {mobmind_any_entity(4), mobmind_any_point(0, 0, 7)};
  OK(mobmind_agent_request_send_any(crowd, agent, "hit", hit, 2));
  OK(mobmind_agent_request_restart(crowd, agent));
  MobmindEntry hook;
  MobmindAny spot;
  OK(mobmind_crowd_next_hook(crowd, &hook));
  OK(mobmind_entry_value(crowd, &hook, 0, &spot));
  CHECK(spot.z == 7);
  char heard[256] = "";
  while (mobmind_crowd_next_hook(crowd, &hook) == MOBMIND_STATUS_OK && hook.kind) describe(&hook, heard);
  SAME(heard, "0 exit aim; 0 emit lower; 0 restart; 0 enter rest; ");
  OK(mobmind_agent_retire(crowd, agent));
  SAME(log_of(crowd), "0 exit rest; 0 despawn; ");
  GIVES(STALE_AGENT, mobmind_agent_retire(crowd, agent));
  mobmind_crowd_free(crowd);
}

static void entities_are_renamed_and_forgotten_at_once(void) {
  uint64_t agents[3], held[3];
  size_t count;
  MobmindCrowd *crowd = crowd_of(HUNTER, agents, 3);
  for (int i = 0; i < 3; i++) provoke(crowd, agents[i], (uint64_t)i);
  const MobmindEntityChange changes[] = {{0, 1, false}, {1, FAR_ID, false}, {2, 0, true}};
  OK(mobmind_crowd_change_entities(crowd, changes, 3));
  OK(mobmind_crowd_entities(crowd, held, 3, &count));
  CHECK(count == 2 && held[0] == 1 && held[1] == FAR_ID);
  OK(mobmind_crowd_step(crowd, 0.1));
  SAME(leaf_of(crowd, agents[1]), "aim");
  SAME(leaf_of(crowd, agents[2]), "rest");
  mobmind_crowd_free(crowd);
}

void test_values(void) {
  every_type_goes_in_and_comes_out();
  a_wrong_value_names_its_place_and_changes_nothing();
  an_elite_is_tuned_from_its_first_moment();
  restarting_and_retiring_run_the_exits();
  entities_are_renamed_and_forgotten_at_once();
}
