// One enemy that senses and moves by itself, against a player behind a wall. Give it a brain that
// senses the group "player", such as brains/whole/charger.brain.toml.

#include <stdio.h>
#include <stdlib.h>

#include "mobmind.h"

enum { PLAYER = 1, ENEMY = 2, WALL_X = 120 };

static MobmindCrowd *crowd;
static MobmindTargets *targets;

static void check(MobmindStatus status) {
  if (status == MOBMIND_STATUS_OK) return;
  fprintf(stderr, "%s\n", mobmind_last_error());
  exit(1);
}

static void answer_queries(void) {
  MobmindQuery *queries;
  size_t count;
  do {
    check(mobmind_crowd_next_queries(crowd, targets, &queries, &count));
    for (size_t i = 0; i < count; i++) {
      MobmindQuery *query = &queries[i];
      bool is_blocked = (query->from.x < WALL_X) != (query->to.x < WALL_X);
      if (query->question == MOBMIND_QUESTION_SIGHT) query->answer = is_blocked ? MOBMIND_ANSWER_NO : MOBMIND_ANSWER_YES;
      if (query->question == MOBMIND_QUESTION_WALL) query->answer = is_blocked ? MOBMIND_ANSWER_YES : MOBMIND_ANSWER_NO;
    }
  } while (count > 0);
}

int main(int count, char **arguments) {
  if (count != 2) {
    fprintf(stderr, "usage: whole BRAIN\n");
    return 2;
  }
  MobmindBrain *brain;
  check(mobmind_brain_open(arguments[1], &brain));
  check(mobmind_crowd_new(brain, &crowd));
  check(mobmind_targets_new(&targets));

  const MobmindPoint zero = {0, 0, 0}, player = {190, 0, 0};
  check(mobmind_targets_place(targets, PLAYER, player, zero, 10, 0));
  check(mobmind_targets_set_member(targets, PLAYER, "player", true));

  uint64_t enemy;
  check(mobmind_body_new(crowd, 0, ENEMY, MOBMIND_SPACE_TOP_DOWN, 10, zero));
  check(mobmind_body_first_look(crowd, targets, 0, NULL, 0));
  answer_queries();
  check(mobmind_agent_spawn(crowd, &enemy));

  const double seconds = 0.02;
  for (int step = 1; step <= 200; step++) {
    check(mobmind_crowd_sense(crowd, targets, seconds));
    answer_queries();
    check(mobmind_crowd_step(crowd, seconds));
    check(mobmind_crowd_act(crowd, targets));
    answer_queries();

    MobmindMotion motion;
    check(mobmind_body_motion(crowd, enemy, &motion));
    if (motion.position.x > WALL_X - 10) {
      motion.position.x = WALL_X - 10;
      motion.velocity.x = 0;
    }
    check(mobmind_body_set_pose(crowd, enemy, motion.position, motion.velocity, true));

    MobmindEntry log[256];
    size_t entries;
    check(mobmind_crowd_read_log(crowd, log, 256, &entries));
    for (size_t i = 0; i < entries; i++)
      if (log[i].kind == MOBMIND_KIND_ENTER) printf("%.2f %s at %.0f\n", step * seconds, log[i].name.text, motion.position.x);
  }
  mobmind_targets_free(targets);
  mobmind_crowd_free(crowd);
  mobmind_brain_free(brain);
}
