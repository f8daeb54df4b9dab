using System;
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Mobmind
{
    /// <summary>Imports brain files, and shows their errors and warnings in the console.</summary>
#if UNITY_6000_3_OR_NEWER
    [ScriptedImporter(1, new[] { "brain.toml", "scxml" })]
#else
    // Here an extension may not hold a period, so every TOML file comes to this importer.
    [ScriptedImporter(1, new[] { "toml", "scxml" })]
#endif
    public sealed class BrainImporter : ScriptedImporter
    {
        /// <summary>Makes a <see cref="BrainAsset"/> of a brain file, and plain text of any other TOML file.</summary>
        public override void OnImportAsset(AssetImportContext context)
        {
            string path = context.assetPath;
            bool isBrain = path.EndsWith(".brain.toml", StringComparison.OrdinalIgnoreCase)
                || path.EndsWith(".scxml", StringComparison.OrdinalIgnoreCase);
            UnityEngine.Object asset;
            if (isBrain) asset = ImportBrain(context);
            else asset = new TextAsset(File.ReadAllText(FileUtil.GetPhysicalPath(path)));
            context.AddObjectToAsset("main", asset);
            context.SetMainObject(asset);
        }

        /// <summary>Checks the file, and stores it with all that it includes.</summary>
        static BrainAsset ImportBrain(AssetImportContext context)
        {
            BrainAsset asset = ScriptableObject.CreateInstance<BrainAsset>();
            Func<string, byte[]> read = path =>
            {
                byte[] bytes = File.ReadAllBytes(FileUtil.GetPhysicalPath(path));
                asset.AddFile(path, bytes);
                return bytes;
            };
            Func<string, byte[]> readInclude = path =>
            {
                // Also for a missing file, so that creating it imports this one again.
                context.DependsOnSourceAsset(path);
                return read(path);
            };

            try
            {
                using (Brain brain = Brain.Load(context.assetPath, read(context.assetPath), readInclude))
                    foreach (Diagnostic warning in brain.Warnings())
                        context.LogImportWarning(warning.ToString());
            }
            catch (BrainException error)
            {
                context.LogImportError(error.Message);
            }
            catch (DllNotFoundException error)
            {
                context.LogImportError(error.Message + " Then restart Unity, and reimport this file.");
            }

            // A faulty file still makes an asset, so that scenes keep their references to it.
            return asset;
        }
    }
}
