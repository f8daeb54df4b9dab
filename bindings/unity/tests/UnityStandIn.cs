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

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public sealed class MinAttribute : Attribute
    {
        public MinAttribute(float min) { }
    }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent) { }
    }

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
        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.GetComponent<T>();

        public T GetComponentInChildren<T>() => GetComponent<T>();

        public T GetComponentInParent<T>() where T : class => GetComponent<T>() ?? transform.parent?.GetComponentInParent<T>();
    }

    public class Behaviour : Component
    {
        public bool enabled { get; set; } = true;
        public bool isActiveAndEnabled => enabled && gameObject.activeInHierarchy;
    }

    public class MonoBehaviour : Behaviour { }

    public enum PrimitiveType { Cube }

    public sealed class GameObject : Object
    {
        readonly List<Component> components = new List<Component> { new Renderer() };

        public GameObject() => transform = new Transform { gameObject = this };

        public Transform transform { get; }
        public bool activeInHierarchy { get; internal set; } = true;

        public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject();

        public T GetComponent<T>() => components.Where(part => !part.IsDestroyed).OfType<T>().FirstOrDefault();

        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;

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
        public Vector3 right { get; set; } = new Vector3(1, 0, 0);
        public Vector3 forward => rotation.Forward;
        public Quaternion rotation { get; set; } = Quaternion.Euler(0, 0, 0);
        public Transform parent { get; set; }
        public Vector3 localScale { get; set; }

        public bool IsChildOf(Transform other) => this == other || parent != null && parent.IsChildOf(other);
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

        public float sqrMagnitude => x * x + y * y + z * z;
        public float magnitude => (float)Math.Sqrt(sqrMagnitude);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + -b;
        public static Vector3 operator -(Vector3 a) => a * -1;
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator /(Vector3 a, float d) => a * (1 / d);

        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y)
        {
            this.x = x;
            this.y = y;
        }

        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
    }

    public struct Quaternion
    {
        internal Vector3 Forward;
        internal float Roll;

        public static Quaternion LookRotation(Vector3 forward) => new Quaternion { Forward = forward };
        public static Quaternion Euler(float x, float y, float z) => new Quaternion { Forward = new Vector3(0, 0, 1), Roll = z };
    }

    public static class Time
    {
        public static float fixedDeltaTime { get; set; } = 0.02f;
        public static double fixedTimeAsDouble { get; internal set; }
    }

    public static class Debug
    {
        internal static readonly List<string> Errors = new List<string>(), Warnings = new List<string>();

        public static void Log(object message) { }
        public static void LogWarning(object message, Object context = null) => Warnings.Add(message.ToString());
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
