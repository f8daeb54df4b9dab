using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Scripting;

// Unity strips what no built scene and no code mentions, such as enemies that are only in asset bundles.
[assembly: AlwaysLinkAssembly]

namespace Mobmind
{
    /// <summary>An imported brain file, with the files that it includes.</summary>
    [Preserve]
    public sealed class BrainAsset : ScriptableObject
    {
        [Serializable, Preserve]
        sealed class Source
        {
            [Preserve] public string name;
            [Preserve] public byte[] bytes;
        }

        // The main file comes first.
        [SerializeField, HideInInspector, Preserve] List<Source> sources = new List<Source>();

        /// <summary>Keeps a file in the asset: first the main one, then those that it includes.</summary>
        public void AddFile(string path, byte[] bytes) => sources.Add(new Source { name = path, bytes = bytes });

        /// <summary>Compiles the brain. The caller disposes of it.</summary>
        public Brain Load()
        {
            if (sources.Count == 0)
                throw new InvalidOperationException("This brain asset holds no file.");
            return Brain.Load(sources[0].name, sources[0].bytes, path => sources.Find(source => source.name == path)?.bytes);
        }
    }
}
