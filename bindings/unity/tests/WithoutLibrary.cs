using System;
using System.Linq;
using UnityEditor.AssetImporters;
using UnityEngine;
using static Mobmind.Tests.Check;
using static Mobmind.Tests.UnityLayerTests;

namespace Mobmind.Tests
{
    /// <summary>Tests for a process of their own, which cannot find the native library.</summary>
    static class WithoutLibrary
    {
        const string Message = "mobmind's native library, mobmind_c, is missing or cannot be loaded on ";

        public static void EveryWayToMakeABrainSaysWhatIsMissing()
        {
            Has(Throws<DllNotFoundException>(() => Brain.Open(Runner.Shipped("charger.brain.toml"))).Message, Message);
            Has(Throws<DllNotFoundException>(() => Brain.Parse("[state.idle]")).Message, Message);
            Has(Throws<DllNotFoundException>(() => Brain.FromEnum<DayOfWeek>()).Message, Message);
        }

        public static void AnImportAndAPlayEachSayItOnce()
        {
            AssetImportContext[] imports = { Import(Runner.Shipped("charger.brain.toml")), Import(Runner.Shipped("golem.brain.toml")) };
            Has(imports[0].Calls.Single(), "error " + Message);
            MobmindAgent[] minds = imports.Select(import => Mind((BrainAsset)import.mainObject)).ToArray();
            FixedUpdate(minds.Concat(minds));
            Has(Debug.Errors.Single(), Message);
        }
    }
}
