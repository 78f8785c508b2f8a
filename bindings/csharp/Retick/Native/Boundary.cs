#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Retick
{
    /// <summary>If one of the game's callbacks threw, that is the inner exception.</summary>
    public sealed class RetickException : Exception
    {
        internal RetickException(ErrorCode code, string? message, Exception? inner = null) : base(message, inner) =>
            Code = code;

        public ErrorCode Code { get; }
    }

    /// <summary>IL2CPP and Mono's ahead-of-time compiler know this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    internal static unsafe class Boundary
    {
        [ThreadStatic] private static Exception? thrown;

        /// <summary>Throws an error. Otherwise it returns whether there was such a thing.</summary>
        public static bool Check(int status) => status >= 0 ? status == 0 : throw Error((ErrorCode)status);

        /// <summary>An exception must not unwind through the library, so a callback returns this.</summary>
        public static int Fail(Exception exception)
        {
            thrown = exception;
            return Native.retick_fail(exception.Message);
        }

        public static RetickException Misuse(string message) => new(ErrorCode.Misuse, message);

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        public static string? Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8);

        public static IntPtr Pointer<T>(T callback) where T : Delegate =>
            Marshal.GetFunctionPointerForDelegate(callback);

        /// <summary>It is weak, so that it keeps no assembly from being unloaded.</summary>
        public static void* User(object owner) => (void*)GCHandle.ToIntPtr(GCHandle.Alloc(owner, GCHandleType.Weak));

        public static T Owner<T>(IntPtr user) => (T)GCHandle.FromIntPtr(user).Target!;

        public static void FreeUser(void* user)
        {
            if (user != null)
            {
                GCHandle.FromIntPtr((IntPtr)user).Free();
            }
        }

        private static RetickException Error(ErrorCode code)
        {
            Exception? inner = code == ErrorCode.Callback ? thrown : null;
            thrown = null;
            string message = Text(Native.retick_error())!;
            return new RetickException(code, inner != null ? message : InCSharp(message), inner);
        }

        /// <summary>The library names an option as `max_entities`, which is MaxEntities here.</summary>
        private static string InCSharp(string message) => Regex
            .Replace(message, "`([a-z_]+)`", name => Regex.Replace(
                name.Groups[1].Value, "(?:^|_)([a-z])", word => word.Groups[1].Value.ToUpperInvariant()))
            .Replace("the world's options", "the Schema", StringComparison.Ordinal);
    }
}
