// The few declarations of Unity's API that the package uses, so that its Unity layer compiles and its
// logic can be tested without the editor. They prove nothing about how Unity itself behaves.

using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class DisallowMultipleComponent : Attribute { }

    public sealed class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) { }
    }

    public enum RuntimeInitializeLoadType { SubsystemRegistration }

    public sealed class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }

    public class Object
    {
        public string name { get; set; }
        internal bool IsDestroyed { get; private set; }

        public static void Destroy(Object target) => target.IsDestroyed = true;

        // As in Unity, a destroyed object equals null.
        public static bool operator ==(Object x, Object y) =>
            ReferenceEquals(x, y) || ReferenceEquals(x, null) && y.IsDestroyed || ReferenceEquals(y, null) && x.IsDestroyed;

        public static bool operator !=(Object x, Object y) => !(x == y);

        public override bool Equals(object other) => this == other as Object;

        public override int GetHashCode() => base.GetHashCode();
    }

    public sealed class TextAsset : Object
    {
        public TextAsset(string text) => this.text = text;

        public string text { get; }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
    }

    public class MonoBehaviour : Component
    {
        public bool enabled { get; set; } = true;
    }

    public enum PrimitiveType { Cube }

    public sealed class GameObject : Object
    {
        readonly List<Component> components = new List<Component> { new Renderer() };

        public Transform transform { get; } = new Transform();
        public bool activeInHierarchy => true;

        public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject();

        public T GetComponent<T>() => components.OfType<T>().FirstOrDefault();

        public T AddComponent<T>() where T : Component
        {
            T component = Activator.CreateInstance<T>();
            component.gameObject = this;
            components.Add(component);
            return component;
        }
    }

    public sealed class Transform : Component
    {
        public Vector3 position { get; set; }
        public Vector3 right { get; set; }
        public Vector3 localScale { get; set; }
    }

    public sealed class Renderer : Component
    {
        public Material material { get; } = new Material();
    }

    public sealed class Material : Object
    {
        public Color color { get; set; }
    }

    public struct Color
    {
        public static Color red => default(Color);
        public static Color blue => default(Color);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y)
        {
            this.x = x;
            this.y = y;
        }
    }

    public static class Time
    {
        public static float fixedDeltaTime { get; set; } = 0.02f;
        public static double fixedTimeAsDouble { get; internal set; }
    }

    public static class Debug
    {
        internal static readonly List<string> Errors = new List<string>();

        public static void Log(object message) { }
        public static void LogError(object message, Object context) => Errors.Add(message.ToString());
    }
}

namespace UnityEngine.Scripting
{
    public class PreserveAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Assembly)]
    public class AlwaysLinkAssemblyAttribute : Attribute { }
}

namespace UnityEditor
{
    public static class FileUtil
    {
        public static string GetPhysicalPath(string path) => path;
    }

    public enum BuildTarget { StandaloneWindows64, WebGL }

    public sealed class PluginImporter
    {
        internal static readonly List<PluginImporter> All = new List<PluginImporter>();
        internal BuildTarget Target { get; set; }

        public string assetPath { get; internal set; }

        public static PluginImporter[] GetImporters(BuildTarget platform) => All.Where(plugin => plugin.Target == platform).ToArray();
    }
}

namespace UnityEditor.Build
{
    public interface IPreprocessBuildWithReport
    {
        int callbackOrder { get; }
        void OnPreprocessBuild(Reporting.BuildReport report);
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary
    {
        public BuildTarget platform { get; internal set; }
    }

    public sealed class BuildReport
    {
        public BuildSummary summary { get; internal set; }
    }
}

namespace UnityEditor.AssetImporters
{
    public sealed class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string[] exts) { }
    }

    public abstract class ScriptedImporter
    {
        public abstract void OnImportAsset(AssetImportContext context);
    }

    public sealed class AssetImportContext
    {
        internal readonly List<string> Calls = new List<string>();

        public string assetPath { get; internal set; }
        public UnityEngine.Object mainObject { get; private set; }

        public void DependsOnSourceAsset(string path) => Calls.Add("depends " + path);
        public void LogImportError(string message) => Calls.Add("error " + message);
        public void LogImportWarning(string message) => Calls.Add("warning " + message);
        public void AddObjectToAsset(string identifier, UnityEngine.Object asset) { }
        public void SetMainObject(UnityEngine.Object asset) => mainObject = asset;
    }
}
