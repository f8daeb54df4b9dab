// Lists the package's public API for .ci/api, a promise to a line. It is compiled with the package.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

internal static class ListApi
{
    private const BindingFlags Declared =
        BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    private static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        // The compiler's own types have names that no program can write.
        IEnumerable<Type> types = Assembly.GetExecutingAssembly().GetExportedTypes()
            .Where(type => type.FullName.StartsWith("Mobmind.") && !type.FullName.Contains("<"));
        foreach (string line in types.SelectMany(type => Lines(type).Select(line => $"{Name(type)} {line}"))) Console.WriteLine(line);
    }

    private static IEnumerable<string> Lines(Type type)
    {
        yield return type.IsEnum ? "is an enum" : type.IsValueType ? "is a struct" : type.IsInterface ? "is an interface" : "is a class";
        for (Type parent = type.BaseType; parent != null && parent != typeof(object); parent = parent.BaseType) yield return $"extends {Name(parent)}";
        foreach (Type face in type.GetInterfaces().Where(face => face.IsVisible && !type.IsEnum && !Inherits(type, face))) yield return $"implements {Name(face)}";
        if (!type.IsSealed)
        {
            // Requiring one more would break every class that derives from it.
            IEnumerable<string> required = type.GetMethods(Declared).Where(method => method.IsAbstract).Select(method => method.Name);
            yield return $"can be derived from, and requires only {{ {string.Join(", ", required.OrderBy(name => name, StringComparer.Ordinal))} }}";
        }
        foreach (FieldInfo field in type.GetFields(Declared).Where(field => !field.IsSpecialName))
        {
            string line = $"{(field.IsStatic ? "static " : "")}field {Name(field.FieldType)} {field.Name}";
            // Scenes keep these by name.
            if (field.CustomAttributes.Any(it => it.AttributeType.Name == "SerializeField")) yield return $"stores {line}";
            if (!field.IsPublic && !field.IsFamily) continue;
            yield return field.IsLiteral ? $"{line} = {field.GetRawConstantValue()}" : line;
            if (!field.IsLiteral && !field.IsInitOnly) yield return $"{line} can be set";
        }
        // Properties, events and operators are among the methods.
        IEnumerable<MethodBase> methods = type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors(Declared));
        foreach (string line in methods.Where(method => method.IsPublic || method.IsFamily).SelectMany(Lines)) yield return line;
    }

    // The interfaces of the runtime's own classes differ from one runtime to the next.
    private static bool Inherits(Type type, Type face) => type.BaseType != null && face.IsAssignableFrom(type.BaseType);

    // One for each number of arguments that a call may give, so that a new optional one only adds lines.
    private static IEnumerable<string> Lines(MethodBase method)
    {
        string returned = method is MethodInfo info ? Name(info.ReturnType) + " " : "";
        string generic = method.IsGenericMethod ? $"<{string.Join(", ", method.GetGenericArguments().Select(Name))}>" : "";
        string head = $"{(method.IsFamily ? "protected " : "")}{(method.IsStatic ? "static " : "")}{returned}{method.Name}{generic}";
        ParameterInfo[] parameters = method.GetParameters();
        for (int count = parameters.Count(it => !it.IsOptional); count <= parameters.Length; count++)
        {
            string call = $"{head}({string.Join(", ", parameters.Take(count).Select(Describe))})";
            yield return call;
            if (count < parameters.Length) yield return $"{call} means {parameters[count].Name} = {parameters[count].RawDefaultValue ?? "default"}";
            else if (method.IsVirtual && !method.IsFinal && !method.DeclaringType.IsSealed) yield return $"{call} can be overridden";
        }
    }

    private static string Describe(ParameterInfo parameter)
    {
        string kind = parameter.IsOut ? "out " : parameter.IsDefined(typeof(ParamArrayAttribute)) ? "params " : "";
        return $"{kind}{Name(parameter.ParameterType)} {parameter.Name}";
    }

    private static string Name(Type type)
    {
        if (type.HasElementType) return Name(type.GetElementType()) + (type.IsArray ? "[]" : type.IsByRef ? "&" : "*");
        if (type.IsGenericParameter) return type.Name;
        string name = type.ToString().Split('`')[0];
        name = type.Namespace != null && type.Namespace.StartsWith("System") ? name.Substring(type.Namespace.Length + 1) : name;
        return type.IsGenericType ? $"{name}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>" : name;
    }
}
