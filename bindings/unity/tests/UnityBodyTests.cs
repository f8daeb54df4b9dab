using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;
using UnityEngine.AI;
using static Mobmind.Tests.Check;
using static Mobmind.Tests.UnityLayerTests;

namespace Mobmind.Tests
{
    /// <summary>The body component's own logic, against the stand-in.</summary>
    static class UnityBodyTests
    {
        const string Chaser = @"
            senses.player = { group = 'player', sight = true, memory = '9s' }
            [state.chase]
            steps = ['move_to(player, speed = 2, within = 1.5)']
            go = [{ to = 'lost', failed = true }, { to = 'swing', done = true }]
            [state.swing]
            steps = ['play(heavy_swing)', 'wait(0.1s)', 'play(taunt)']
            go = [{ to = 'lost', failed = true }]
            [state.lost]";

        sealed class Scene : IDisposable
        {
            readonly List<MobmindAgent> minds = new List<MobmindAgent>();

            public Scene() => Dispose();

            public MobmindBody Enemy(string brain, Vector3 position, Action<GameObject> equip = null)
            {
                BrainAsset asset = ScriptableObject.CreateInstance<BrainAsset>();
                asset.AddFile("enemy.brain.toml", Encoding.UTF8.GetBytes(brain));
                minds.Add(Mind(asset));
                GameObject enemy = minds.Last().gameObject;
                enemy.name = "Enemy";
                enemy.transform.position = position;
                equip?.Invoke(enemy);
                MobmindBody body = enemy.AddComponent<MobmindBody>();
                Tell(body, "OnEnable");
                return body;
            }

            public void Run(double seconds, Action check = null)
            {
                for (int step = 0; step < Math.Round(seconds / Time.fixedDeltaTime); step++)
                {
                    FixedUpdate(minds.Concat<MonoBehaviour>(minds.Select(mind => mind.GetComponent<MobmindBody>())));
                    foreach (MobmindAgent mind in minds) mind.GetComponent<Rigidbody2D>()?.Simulate();
                    check?.Invoke();
                }
            }

            public void Dispose()
            {
                Tell(Mind(null), "ForgetCrowds");
                Box.All.Clear();
                NavMesh.Route = null;
                Debug.Warnings.Clear();
                Debug.Errors.Clear();
            }
        }

        static Vector3 At(float x, float y = 0, float z = 0) => new Vector3(x, y, z);

        static string Whole(string enemy) => File.ReadAllText(Runner.Shipped($"whole/{enemy}.brain.toml"));

        static Agent AgentOf(Component part) => part.GetComponent<MobmindAgent>().Agent;

        static void Inspect(Component script, string field, object value) => script.GetType().GetField(field, Private).SetValue(script, value);

        static MobmindTarget Player(Vector3 position)
        {
            MobmindTarget player = new GameObject().AddComponent<MobmindTarget>();
            player.transform.position = position;
            Tell(player, "OnEnable");
            return player;
        }

        static T Solid<T>(Vector3 position, Vector3 extents) where T : Box
        {
            T box = new GameObject().AddComponent<T>();
            box.transform.position = position;
            box.Extents = extents;
            return box;
        }

        public static void ASpriteChargesWhateverItsDepthAndIsPushedAndPaused()
        {
            using (var scene = new Scene())
            {
                Player(At(-190, 0, 500));
                MobmindBody charger = scene.Enemy(Whole("charger"), At(0, 0, 3), enemy => enemy.AddComponent<SpriteRenderer>());
                scene.Run(0.9);
                Near(charger.transform.position.x, -20, 1);
                Same($"{charger.transform.position.z} {charger.GetComponent<SpriteRenderer>().flipX}", "3 True");
                scene.Run(0.6);
                Same(AgentOf(charger).State, "windup");
                charger.Push(At(0, 80));
                scene.Run(0.5);
                Near(charger.transform.position.y, 10, 0.3);
                Tell(charger.GetComponent<MobmindAgent>(), "OnDisable");
                Vector3 paused = charger.transform.position;
                scene.Run(1);
                Same(charger.transform.position.Equals(paused), true);
                Same(Debug.Warnings.Count + Debug.Errors.Count, 0);
            }
        }

        public static void ARigidbodyGolemLandsAndKeepsToItsPlatform()
        {
            using (var scene = new Scene())
            {
                Solid<Collider2D>(At(0, -1), At(10, 1, 1));
                Solid<Collider2D>(At(11, 5), At(1, 5, 1));
                MobmindTarget player = Player(At(14, 0.5f));
                Rigidbody2D rigidbody = null;
                MobmindBody golem = scene.Enemy(Whole("golem"), At(0, 2), enemy =>
                {
                    enemy.AddComponent<Collider2D>();
                    rigidbody = enemy.AddComponent<Rigidbody2D>();
                });
                Inspect(golem, "movement", MobmindBody.Movement.SideOn);
                Inspect(golem.GetComponent<MobmindAgent>(), "tuning", new List<MobmindAgent.Tuning> { new MobmindAgent.Tuning { name = "top_speed", value = "7.5" } });
                scene.Run(3);
                Near(rigidbody.velocity.x, 2.5, 1e-3);
                var places = new List<float>();
                scene.Run(20, () =>
                {
                    places.Add(golem.transform.position.x);
                    Near(golem.transform.position.y, 0.5, 0.01);
                    Same(AgentOf(golem).IsIn("run"), false);
                });
                Near(places.Max(), 9.4, 0.1);
                Near(places.Min(), -9.4, 0.1);
                player.transform.position = golem.transform.position + golem.Body.Motion.Facing.ToVector3() * 3;
                player.gameObject.AddComponent<Collider2D>();
                scene.Run(0.04);
                Near(Math.Abs(rigidbody.velocity.x), 7.5, 1e-3);
                Tell(golem, "OnDisable");
                Same($"{rigidbody.velocity.x} {rigidbody.gravityScale}", "0 1");
            }
        }

        public static void AControllerSeesByTheNearestHitAndPlaysItsAnimator()
        {
            using (var scene = new Scene())
            {
                Solid<Collider>(At(0, -1), At(50, 1, 50));
                MobmindTarget player = Player(At(5.5f, 0.5f));
                Collider weapon = Solid<Collider>(At(5, 0.5f), At(0.1f, 0.1f, 0.1f));
                weapon.transform.parent = player.transform;
                for (int i = 0; i < 20; i++) Solid<Collider>(weapon.transform.position, weapon.Extents).transform.parent = player.transform;
                Collider wall = Solid<Collider>(At(3, 1), At(0.1f, 1, 1));
                Animator animator = null;
                MobmindBody knight = scene.Enemy(Chaser, At(0, 0.501f), enemy =>
                {
                    enemy.AddComponent<CharacterController>();
                    animator = enemy.AddComponent<Animator>();
                });
                AnimationClip[] clips = { new AnimationClip { name = "Chase", isLooping = true }, new AnimationClip { name = "HeavySwing", length = 0.5f } };
                animator.runtimeAnimatorController = new RuntimeAnimatorController { animationClips = clips };
                scene.Run(0.1);
                Same(AgentOf(knight).State, "lost");

                Box.All.Remove(wall);
                animator.Played.Clear();
                knight.Restart();
                scene.Run(2.4);
                Near(knight.transform.position.x, 4, 0.01);
                Near(knight.transform.forward.x, 1, 1e-3);
                Same($"{AgentOf(knight).State} {string.Join(" ", animator.Played)}", "swing Chase HeavySwing");
                scene.Run(0.3);
                Same($"{AgentOf(knight).State} {animator.Played.Last()}", "lost Chase");
                knight.Restart();
                scene.Run(1);
                Same(Debug.Warnings.Single(), "Enemy: `play`: there is no animation \"taunt\"");
            }
        }

        public static void ANavigatingAgentWaitsForItsMeshAndFollowsCorners()
        {
            using (var scene = new Scene())
            {
                MobmindTarget player = Player(At(8, 1));
                MobmindBody guard = scene.Enemy(Chaser, At(0), enemy => enemy.AddComponent<NavMeshAgent>());
                scene.Run(2.2);
                Has(Debug.Warnings.Single(), "the navigation map is not ready");

                NavMesh.Route = (from, to) => from.x < 3.9f ? new[] { from, At(4, 0, 3), to } : new[] { from, to };
                guard.Restart();
                scene.Run(2.5);
                Near((guard.transform.position - At(4, 0, 3)).magnitude, 0, 0.1);
                scene.Run(2);
                Near((guard.transform.position - At(8)).magnitude, 1.5, 0.01);

                NavMesh.Route = (from, to) => new[] { from, At(9) };
                player.transform.position = At(30);
                Vector3 before = guard.transform.position;
                guard.Restart();
                scene.Run(0.1);
                Same($"{AgentOf(guard).State} {guard.transform.position.Equals(before)}", "lost True");

                UnityEngine.Object.Destroy(guard.GetComponent<NavMeshAgent>());
                Tell(guard, "OnDisable");
                guard.transform.position = At(-7);
                scene.Run(0.02);
                Near(guard.Body.Motion.Position.X, -7, 1e-3);
            }
        }

        public static void SensesFollowGroupsIdsAndTheEndOfAnObject()
        {
            using (var scene = new Scene())
            {
                MobmindTarget near = Player(At(1)), far = Player(At(5));
                MobmindBody watcher = scene.Enemy("senses = { foe.group = 'player', ghost.group = 'ghosts' }\n[state.idle]\ngo = [{ on = 'noise', to = 'alert' }]\n[state.alert]", At(0));
                Inspect(watcher, "senses", new List<MobmindBody.Sense> { new MobmindBody.Sense { name = "fo", group = "red" } });
                Action<MobmindTarget> sees = target =>
                {
                    scene.Run(0.02);
                    Same(AgentOf(watcher).Get("foe").ToGameObject(), target?.gameObject);
                };
                sees(near);
                Entities.Bind(near.gameObject, 7);
                sees(near);
                near.Groups[0] = "friend";
                sees(far);
                near.Groups.Add("player");
                sees(near);
                near.transform.position = At(float.NaN);
                sees(far);
                near.transform.position = At(1);
                sees(near);
                near.gameObject.activeInHierarchy = false;
                sees(far);
                UnityEngine.Object.Destroy(far.gameObject);
                Tell(far, "OnDisable");
                sees(null);
                MobmindBody.Noise(At(3), 4);
                scene.Run(12);
                Same(AgentOf(watcher).State, "alert");
                Same(Debug.Warnings.Count, 3);
                Has(Debug.Warnings[0], "no sense `fo`");
                Has(Debug.Warnings[1], "the position is NaN");
                Has(Debug.Warnings[2], "the group `ghosts`");
            }
        }

        public static void TheInspectorsTuningIsReadOrReported()
        {
            using (var scene = new Scene())
            {
                const string brain = "params = { reach = 1.5, is_elite = false, arm = { one_of = ['sword', 'bow'] } }\n[state.idle]";
                Func<string, Agent> tuned = rows =>
                {
                    MobmindBody enemy = scene.Enemy(brain, At(0));
                    IEnumerable<string[]> pairs = rows.Split(';').Select(row => row.Split('='));
                    Inspect(enemy.GetComponent<MobmindAgent>(), "tuning", pairs.Select(pair => new MobmindAgent.Tuning { name = pair[0], value = pair[1] }).ToList());
                    scene.Run(0.04);
                    return AgentOf(enemy);
                };
                Agent elite = tuned("reach = 2.5;is_elite=True;arm= bow;=");
                Same($"{elite.GetParam("reach")} {elite.GetParam("is_elite")} {elite.GetParam("arm")}", "2.5 true bow");
                Same(tuned("reach=2,5").GetParam("reach").Number, 1.5f);
                Has(Debug.Errors.Single(), "reach");
            }
        }
    }
}
