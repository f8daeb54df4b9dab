// Columns in, the log and hooks out, and what can be asked of an agent.

#include "check.h"

static void columns_go_in_and_the_log_comes_out(void) {
  uint64_t ogres[3], found[3];
  MobmindCrowd *crowd = crowd_of("ogre.brain.toml", ogres, 3);
  const float hp[] = {1, 2, 3, 99};
  const uint8_t sees[] = {0, 7, 0};
  OK(mobmind_crowd_set_numbers(crowd, "hp", hp, 4));
  OK(mobmind_crowd_set_flags(crowd, "看见", sees, 3));
  OK(mobmind_crowd_step(crowd, 0.25));
  SAME(log_of(crowd), "1 exit alive.巡逻; 1 move; 1 enter alive.fight; 1 enter alive.fight.swing; ");
  SAME(log_of(crowd), "");

  float numbers[3];
  uint8_t flags[3];
  size_t count;
  OK(mobmind_crowd_get_numbers(crowd, "hp", numbers, 3, &count));
  CHECK(count == 3 && memcmp(numbers, hp, sizeof numbers) == 0);
  OK(mobmind_crowd_get_flags(crowd, "看见", flags, 3, &count));
  CHECK(count == 3 && memcmp(flags, "\0\1\0", 3) == 0);
  OK(mobmind_crowd_agents(crowd, "fight", found, 3, &count));
  CHECK(count == 1 && found[0] == ogres[1] && mobmind_agent_row(found[0]) == 1);

  OK(mobmind_agent_despawn(crowd, ogres[0]));
  MobmindCrowdInfo info;
  OK(mobmind_crowd_info(crowd, &info));
  CHECK(info.agents == 2 && info.rows == 3 && info.time == 0.25);
  OK(mobmind_crowd_agents(crowd, NULL, found, 3, &count));
  CHECK(count == 2 && found[0] == ogres[1] && found[1] == ogres[2]);
  mobmind_crowd_free(crowd);
}

static void every_payload_of_a_long_log_is_its_own(void) {
  enum { HITS = 200 };
  uint64_t ogre;
  MobmindCrowd *crowd = crowd_of("ogre.brain.toml", &ogre, 1);
  OK(mobmind_agent_set(crowd, ogre, "hp", mobmind_number(1e6f)));
  for (int hit = 0; hit < HITS; hit++) {
    MobmindValue payload[] = {mobmind_number((float)hit), mobmind_flag(hit % 2)};
    OK(mobmind_agent_send(crowd, ogre, "hit", payload, 2));
  }
  static MobmindEntry log[2 * HITS];
  MobmindName bleed;
  size_t count;
  OK(mobmind_crowd_find_cue(crowd, "bleed", &bleed));
  GIVES(SHORT_BUFFER, mobmind_crowd_read_log(crowd, log, 2 * HITS - 1, &count));
  OK(mobmind_crowd_read_log(crowd, log, count, &count));
  CHECK(count == 2 * HITS);
  for (int hit = 0; hit < HITS; hit++) {
    MobmindEntry cue = log[2 * hit + 1];
    CHECK(cue.kind == MOBMIND_KIND_CUE && cue.agent == ogre && cue.name.id == bleed.id && cue.payload_count == 2);
    CHECK(cue.payload[0].number == hit && cue.payload[1].number == hit % 2);
  }
  mobmind_crowd_free(crowd);
}

static void fields_go_in_and_the_rows_of_a_state_come_out(void) {
  uint64_t ogres[3];
  MobmindCrowd *crowd = crowd_of("ogre.brain.toml", ogres, 3);
  const struct {
    float hp;
    uint8_t sees;
  } own[] = {{1, 7}, {2, 0}, {3, 1}, {99, 1}};
  OK(mobmind_crowd_gather_numbers(crowd, "hp", &own[0].hp, sizeof own[0], 4));
  OK(mobmind_crowd_gather_flags(crowd, "看见", &own[0].sees, sizeof own[0], 3));
  OK(mobmind_crowd_step(crowd, 0.25));

  float hp[3];
  uint32_t rows[2];
  size_t count;
  OK(mobmind_crowd_get_numbers(crowd, "hp", hp, 3, &count));
  CHECK(hp[0] == 1 && hp[1] == 2 && hp[2] == 3);
  OK(mobmind_crowd_rows_in(crowd, "fight", rows, 2, &count));
  CHECK(count == 2 && rows[0] == 0 && rows[1] == 2);
  mobmind_crowd_free(crowd);
}

static void a_log_can_be_read_for_some_kinds_alone(void) {
  enum { HITS = 200 };
  uint64_t ogre;
  MobmindCrowd *crowd = crowd_of("ogre.brain.toml", &ogre, 1);
  OK(mobmind_agent_set(crowd, ogre, "hp", mobmind_number(1e6f)));
  for (int hit = 0; hit < HITS; hit++) {
    MobmindValue damage = mobmind_number((float)hit);
    OK(mobmind_agent_send(crowd, ogre, "hit", &damage, 1));
  }
  static MobmindEntry log[HITS];
  size_t count;
  OK(mobmind_crowd_read_log_of(crowd, 1u << MOBMIND_KIND_CUE, log, HITS, &count));
  CHECK(count == HITS);
  for (int hit = 0; hit < HITS; hit++) CHECK(log[hit].kind == MOBMIND_KIND_CUE && log[hit].payload[0].number == hit);
  SAME(log_of(crowd), "");
  mobmind_crowd_free(crowd);
}

static void an_agent_can_be_read(void) {
  uint64_t ogre;
  MobmindCrowd *crowd = crowd_of("ogre.brain.toml", &ogre, 1);
  MobmindValue value;
  MobmindStateInfo state;
  MobmindDatum datum;
  double total, remaining;
  bool tagged;
  OK(mobmind_crowd_set_param(crowd, "patience", mobmind_number(1)));
  OK(mobmind_crowd_get_param(crowd, "patience", &value));
  CHECK(value.kind == MOBMIND_TYPE_NUMBER && value.number == 1);
  OK(mobmind_agent_goto(crowd, ogre, "巡逻", true));
  OK(mobmind_crowd_step(crowd, 0.25));
  OK(mobmind_agent_state(crowd, ogre, "巡逻", &state));
  CHECK(state.is_active && state.time_in == 0.25 && state.delay_total == 1 && state.delay_remaining == 0.75);
  OK(mobmind_agent_data(crowd, ogre, "animation", &datum));
  CHECK(datum.value.kind == MOBMIND_TYPE_TEXT);
  SAME(datum.text.text, "走");
  OK(mobmind_agent_data(crowd, ogre, "speed", &datum));
  CHECK(datum.value.kind == MOBMIND_TYPE_NUMBER && datum.value.number == 1.5f);
  OK(mobmind_agent_timer(crowd, ogre, "cooldown", &total, &remaining));
  CHECK(total < 0 && remaining < 0);

  OK(mobmind_agent_goto(crowd, ogre, "wind_up", false));
  OK(mobmind_crowd_step(crowd, 0.125));
  OK(mobmind_agent_set_paused(crowd, ogre, true));
  OK(mobmind_crowd_step(crowd, 10));
  OK(mobmind_agent_state(crowd, ogre, "巡逻", &state));
  CHECK(!state.is_active && state.time_in < 0 && state.time_since == 0.125);
  OK(mobmind_agent_timer(crowd, ogre, "cooldown", &total, &remaining));
  CHECK(total >= 1 && total <= 2 && remaining > total - 0.126 && remaining < total - 0.124);
  OK(mobmind_agent_has_tag(crowd, ogre, "invulnerable", &tagged));
  CHECK(tagged);
  OK(mobmind_agent_data(crowd, ogre, "speed", &datum));
  CHECK(datum.value.kind == MOBMIND_TYPE_NONE);

  MobmindAgentInfo info;
  value = mobmind_number(100);
  OK(mobmind_agent_send(crowd, ogre, "hit", &value, 1));
  OK(mobmind_agent_info(crowd, ogre, &info));
  CHECK(info.is_paused && info.is_finished);
  mobmind_crowd_free(crowd);
}

static double drawn_cooldown(MobmindCrowd *crowd, uint64_t ogre) {
  double total, remaining;
  OK(mobmind_agent_goto(crowd, ogre, "wind_up", true));
  OK(mobmind_agent_timer(crowd, ogre, "cooldown", &total, &remaining));
  return total;
}

static void chance_follows_the_seeds(void) {
  double drawn[3];
  uint64_t ogre, twin;
  for (int i = 0; i < 3; i++) {
    MobmindCrowd *crowd = crowd_of("ogre.brain.toml", NULL, 0);
    OK(mobmind_crowd_set_seed(crowd, i / 2));
    OK(mobmind_agent_spawn(crowd, &ogre));
    drawn[i] = drawn_cooldown(crowd, ogre);
    OK(mobmind_agent_spawn_seeded(crowd, 7, &twin));
    OK(mobmind_agent_reseed(crowd, ogre, 7));
    CHECK(drawn_cooldown(crowd, ogre) == drawn_cooldown(crowd, twin));
    mobmind_crowd_free(crowd);
  }
  CHECK(drawn[0] == drawn[1] && drawn[0] != drawn[2]);
}

static void why_not_names_the_obstacle(void) {
  uint64_t ogre;
  MobmindCrowd *crowd = crowd_of("ogre.brain.toml", &ogre, 1);
  char why[1024];
  size_t count, needed;
  GIVES(SHORT_BUFFER, mobmind_agent_why_not(crowd, ogre, "fight", NULL, 0, &needed));
  GIVES(SHORT_BUFFER, mobmind_agent_why_not(crowd, ogre, "fight", why, needed - 1, &count));
  OK(mobmind_agent_why_not(crowd, ogre, "fight", why, needed, &count));
  CHECK(strlen(why) + 1 == count && strstr(why, "看见"));

  uint64_t before = checksum_of(crowd);
  MobmindValue damage = mobmind_number(100);
  OK(mobmind_agent_why_not_event(crowd, ogre, "hit", &damage, 1, why, sizeof why, &count));
  CHECK(strstr(why, "dead") && checksum_of(crowd) == before);
  mobmind_crowd_free(crowd);
}

static void requests_wait_for_the_hooks_under_way(void) {
  uint64_t ogre;
  MobmindCrowd *crowd = crowd_of("ogre.brain.toml", &ogre, 1);
  OK(mobmind_crowd_watch_updates(crowd, "alive"));
  OK(mobmind_crowd_step(crowd, 2));
  char heard[1024] = "";
  for (MobmindEntry hook;;) {
    OK(mobmind_crowd_next_hook(crowd, &hook));
    if (hook.kind == MOBMIND_KIND_NONE) break;
    if (!*heard) {
      MobmindValue damage = mobmind_number(3);
      OK(mobmind_agent_request_send(crowd, ogre, "hit", &damage, 1));
      OK(mobmind_agent_request_goto(crowd, ogre, "stunned", false));
    }
    describe(&hook, heard);
  }
  SAME(heard,
       "0 exit alive.巡逻; 0 enter alive.wind_up; 0 emit 吼; 0 emit bleed 3 false; "
       "0 exit alive.wind_up; 0 enter alive.stunned; 0 update alive; ");
  mobmind_crowd_free(crowd);
}

static void an_endless_chain_is_cut_off(void) {
  uint64_t spinner;
  MobmindCrowd *crowd = crowd_of("spinner.brain.toml", &spinner, 1);
  OK(mobmind_agent_set(crowd, spinner, "spinning", mobmind_flag(true)));
  GIVES(CUT_OFF, mobmind_crowd_step(crowd, 0.1));
  SAYS("`left`");
  OK(mobmind_agent_set(crowd, spinner, "spinning", mobmind_flag(false)));
  OK(mobmind_crowd_step(crowd, 0.1));
  SAME(leaf_of(crowd, spinner), "left");
  mobmind_crowd_free(crowd);
}

void test_agents(void) {
  columns_go_in_and_the_log_comes_out();
  every_payload_of_a_long_log_is_its_own();
  fields_go_in_and_the_rows_of_a_state_come_out();
  a_log_can_be_read_for_some_kinds_alone();
  an_agent_can_be_read();
  chance_follows_the_seeds();
  why_not_names_the_obstacle();
  requests_wait_for_the_hooks_under_way();
  an_endless_chain_is_cut_off();
}
