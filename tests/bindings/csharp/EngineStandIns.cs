// As much of Unity and Godot as the samples name, so that a change to the binding cannot leave those behind.
#pragma warning disable CA1707, CA1822, CA1001 // The names and the shapes are the engines'.
namespace UnityEngine
{
    public record struct Vector3(float X, float Y, float Z)
    {
        public static Vector3 operator /(Vector3 v, float by) => new(v.X / by, v.Y / by, v.Z / by);
    }

    public class Transform { public Vector3 position; }

    public class GameObject { public Transform transform = new(); }

    public class MonoBehaviour
    {
        protected static T Instantiate<T>(T original) => original;
        protected static void Destroy(object gone) { }
    }

    public static class Input { public static float GetAxisRaw(string axis) => 0; }
}

namespace Godot
{
    [System.AttributeUsage(System.AttributeTargets.Property)]
    public sealed class ExportAttribute : System.Attribute { }

    public record struct Vector2(float X, float Y);

    public class PackedScene { public T Instantiate<T>() where T : new() => new(); }

    public class Node2D
    {
        public Vector2 Position { get; set; }
        public virtual void _EnterTree() { }
        public virtual void _Process(double delta) { }
        public virtual void _ExitTree() { }
        public void AddChild(Node2D child) { }
        public void QueueFree() { }
    }

    public static class Input { public static float GetAxis(string less, string more) => 0; }
}
