using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Mobmind.Duel;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;
using UnityEngine.Scripting;
using static Mobmind.Tests.Check;

namespace Mobmind.Tests
{
    /// <summary>The Unity layer's own logic, against the stand-in.</summary>
    static class UnityLayerTests
    {
        internal const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

        internal static void Tell(MonoBehaviour script, string message) => script.GetType().GetMethod(message, Private).Invoke(script, null);

        internal static void FixedUpdate(IEnumerable<MonoBehaviour> scripts)
        {
            Time.fixedTimeAsDouble += Time.fixedDeltaTime;
            foreach (MonoBehaviour script in scripts) Tell(script, "FixedUpdate");
        }

        internal static AssetImportContext Import(string path)
        {
            var context = new AssetImportContext { assetPath = path };
            new BrainImporter().OnImportAsset(context);
            return context;
        }

        internal static MobmindAgent Mind(BrainAsset brain)
        {
            MobmindAgent mind = new GameObject().AddComponent<MobmindAgent>();
            mind.Brain = brain;
            return mind;
        }

        public static void TheImporterKeepsIncludesAndReportsFaults()
        {
            string folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;
            string orc = folder + "/orc.brain.toml", part = folder + "/melee.toml";
            BrainAsset asset;
            try
            {
                File.WriteAllText(orc, "[state.fight]\ninclude = 'melee.toml'");
                AssetImportContext context = Import(orc);
                Same(context.Calls[0], "depends " + part);
                Has(context.Calls[1], $"error {orc}:2:");
                Throws<BrainException>(() => ((BrainAsset)context.mainObject).Load());

                File.WriteAllText(part, "[state.swing]\n[state.lost]");
                context = Import(orc);
                Has(context.Calls[1], $"warning {part}:2:");
                asset = (BrainAsset)context.mainObject;
                Same(((TextAsset)Import(part).mainObject).text, "[state.swing]\n[state.lost]");
            }
            finally { Directory.Delete(folder, true); }
            using (Brain brain = asset.Load()) Same(brain.States.Last(), "fight.lost");
        }

        public static void ComponentsShareACrowdThatStepsOnce()
        {
            var brain = (BrainAsset)Import(Runner.Case("ogre.brain.toml")).mainObject;
            MobmindAgent[] minds = { Mind(brain), Mind(brain) };
            Crowd crowd = minds[0].Agent.Crowd;
            Same(minds[1].Agent.Crowd, crowd);
            FixedUpdate(minds);
            Tell(minds[0], "OnDisable");
            FixedUpdate(minds.Skip(1));
            Same($"{minds[0].Agent.TimeIn("alive")} {minds[1].Agent.TimeIn("alive")}", $"{0.02} {0.04}");
            Tell(minds[0], "OnEnable");
            Same(minds[0].Agent.IsPaused, false);

            Tell(minds[0], "OnDestroy");
            Same($"{minds[0].Agent.IsAlive} {crowd.Count}", "False 1");
            minds[1].Brain = null;
            Throws<ObjectDisposedException>(() => crowd.Step(1));
            Throws<InvalidOperationException>(() => minds[1].Agent.Send("hit"));

            Agent leftOver = Mind(brain).Agent;
            Tell(minds[0], "ForgetCrowds");
            Same(leftOver.IsAlive, false);
            Same(Mind(brain).Agent.Crowd.Count, 1);
        }

        public static void ASecondPlayWithoutReloadingGetsNewAgents()
        {
            var brain = (BrainAsset)Import(Runner.Case("ogre.brain.toml")).mainObject;
            // The last was never active, and so hears no OnDestroy.
            MobmindAgent[] minds = { Mind(brain), Mind(brain), Mind(brain) };
            for (int play = 0; play < 3; play++)
            {
                Tell(minds[0], "ForgetCrowds");
                Agent early = minds[0].Agent;
                Same(early.IsAlive, true);
                foreach (MobmindAgent mind in minds) Tell(mind, "OnEnable");
                FixedUpdate(minds);
                Same(minds[0].Agent, early);
                Same($"{early.Crowd.Count} {early.TimeIn("alive")}", $"3 {0.02}");
                Same(minds.All(mind => mind.Agent.Crowd == early.Crowd), true);
                foreach (MobmindAgent mind in minds.Take(2)) Tell(mind, "OnDestroy");
                Same(minds[0].Agent.IsAlive, false);
            }
        }

        public static void AFaultyBrainIsReportedOnceInEachPlay()
        {
            BrainAsset brain = ScriptableObject.CreateInstance<BrainAsset>();
            brain.AddFile("bad.brain.toml", new[] { (byte)'[' });
            MobmindAgent[] minds = { Mind(brain), Mind(brain) };
            for (int play = 0; play < 2; play++)
            {
                Debug.Errors.Clear();
                Tell(minds[0], "ForgetCrowds");
                FixedUpdate(minds.Concat(minds));
                Has(Debug.Errors.Single(), "bad.brain.toml:1:");
            }
        }

        public static void WhatOnlyAssetsMentionIsKeptFromStripping()
        {
            Type source = typeof(BrainAsset).GetNestedType("Source", Private);
            IEnumerable<MemberInfo> kept = new MemberInfo[] { typeof(MobmindAgent), typeof(BrainAsset), source }.Concat(source.GetFields());
            Same(string.Join(" ", kept.Where(member => !member.IsDefined(typeof(PreserveAttribute), false))), "");
            Same(typeof(BrainAsset).Assembly.IsDefined(typeof(AlwaysLinkAssemblyAttribute), false), true);
        }

        public static void ABuildWithoutAPlugInFails()
        {
            PluginImporter.All.Add(new PluginImporter { Target = BuildTarget.StandaloneWindows64, assetPath = "Plugins/mobmind_c.dll" });
            PluginImporter.All.Add(new PluginImporter { Target = BuildTarget.WebGL, assetPath = "Assets/mobmind_c/other.a" });
            Action<BuildTarget> build = target => new BuildCheck().OnPreprocessBuild(new BuildReport { summary = new BuildSummary { platform = target } });
            build(BuildTarget.StandaloneWindows64);
            Has(Throws<BuildFailedException>(() => build(BuildTarget.WebGL)).Message, "no native library for WebGL");
        }

        public static void TheSamplePlaysUntilOneSideIsLeft()
        {
            DuelSample sample = new GameObject().AddComponent<DuelSample>();
            typeof(DuelSample).GetField("brain", Private).SetValue(sample, Import(Runner.Shipped("duelist.brain.toml")).mainObject);
            Tell(sample, "Start");
            var fighters = (List<Fighter>)typeof(DuelSample).GetField("fighters", Private).GetValue(sample);
            List<MobmindAgent> minds = fighters.ConvertAll(fighter => ((GameObject)fighter.Agent.UserData).GetComponent<MobmindAgent>());
            Func<int> sides = () => fighters.Where(fighter => fighter.IsAlive).Select(fighter => fighter.Settings.Side).Distinct().Count();
            for (int step = 0; step < 15000 && sides() > 1; step++)
            {
                FixedUpdate(minds.Prepend<MonoBehaviour>(sample));
                Tell(sample, "Update");
                foreach (MobmindAgent fallen in minds.Where(mind => mind.gameObject.IsDestroyed)) Tell(fallen, "OnDestroy");
                minds.RemoveAll(mind => mind.gameObject.IsDestroyed);
            }
            Same(sides(), 1);
            Same(minds.Count, fighters.Count(fighter => fighter.IsAlive));
        }
    }
}
