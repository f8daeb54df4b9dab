using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Mobmind
{
    /// <summary>Stops a build whose player would fail at its first enemy.</summary>
    sealed class BuildCheck : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            BuildTarget platform = report.summary.platform;
            if (!PluginImporter.GetImporters(platform).Any(plugin => Path.GetFileName(plugin.assetPath).Contains("mobmind_c")))
                throw new BuildFailedException($"mobmind has no native library for {platform}. Its installation page lists the platforms.");
        }
    }
}
