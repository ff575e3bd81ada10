//! `#[native]`, which turns a typed Rust function into an entry of `dalvik-natives`' table.

#![forbid(unsafe_code)]

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{FnArg, Ident, ItemFn, LitStr, Pat, PatType, ReturnType, Token};

/// Declares the function to be a native method of the class that is named. `docs/internals/natives.md` has the rules.
#[proc_macro_attribute]
pub fn native(options: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let options = syn::parse_macro_input!(options as Options);
    let function = syn::parse_macro_input!(item as ItemFn);
    let entry = table_entry(&options, &function);
    quote!(#function #entry).into()
}

struct Options {
    class: LitStr,
    names: Vec<String>,
    descriptor: Option<LitStr>,
    needs: Option<Ident>,
}

impl Parse for Options {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut options = Self { class: input.parse()?, names: Vec::new(), descriptor: None, needs: None };
        while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            let key: Ident = input.parse()?;
            input.parse::<Token![=]>()?;
            match key.to_string().as_str() {
                "name" => options.names.push(input.parse::<LitStr>()?.value()),
                "descriptor" => options.descriptor = Some(input.parse()?),
                "needs" => options.needs = Some(input.parse()?),
                _ => return Err(syn::Error::new(key.span(), "expected `name`, `descriptor` or `needs`")),
            }
        }
        Ok(options)
    }
}

/// A type with the function's name, whose constant `NATIVE` describes it.
fn table_entry(options: &Options, function: &ItemFn) -> TokenStream {
    let rust_name = &function.sig.ident;
    let parameters = function.sig.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) => Some(typed),
        FnArg::Receiver(_) => None,
    });
    let mut parameters = parameters.peekable();
    let scope = parameters.next_if(|parameter| is_named(parameter, "cx")).map(|_| quote!(cx,));
    let has_receiver = parameters.peek().is_some_and(|parameter| is_named(parameter, "this"));
    let types: Vec<_> = parameters.map(|parameter| &parameter.ty).collect();
    let values: Vec<_> = (0..types.len()).map(|index| format_ident!("argument{index}")).collect();
    let declared_types = &types[usize::from(has_receiver)..];
    let result = match &function.sig.output {
        ReturnType::Default => quote!(()),
        ReturnType::Type(_, result) => quote!(#result),
    };

    let class = format!("L{};", options.class.value().replace('.', "/"));
    let default_name = [camel_case(&rust_name.unraw().to_string())];
    let names = if options.names.is_empty() { &default_name[..] } else { &options.names };
    let descriptor = optional(options.descriptor.as_ref().map(|descriptor| quote!(#descriptor)));
    let leaf = optional(function.sig.abi.as_ref().map(|_| quote!(|| #rust_name as *const () as usize)));
    let check =
        options.needs.as_ref().map(|need| quote!(crate::sandbox::require(cx, crate::sandbox::Need::#need)?;));
    let skip_receiver = (!has_receiver).then(|| quote!(crate::glue::skip_receiver(&mut arguments);));

    quote! {
        #[allow(non_camel_case_types)]
        enum #rust_name {}

        impl #rust_name {
            const NATIVE: crate::glue::Native = {
                #[allow(clippy::extra_unused_lifetimes, unused_lifetimes)]
                const fn shorty<'s>() -> &'static [u8] {
                    &[
                        <#result as crate::glue::IntoJava>::LETTER,
                        #(<#declared_types as crate::glue::FromJava>::LETTER,)*
                    ]
                }

                #[inline(always)]
                fn glue<'s>(
                    cx: &mut dalvik_core::Scope<'s>,
                    mut arguments: dalvik_core::Arguments<'s>,
                ) -> dalvik_core::Throws<dalvik_core::Value<'s>> {
                    #check
                    #skip_receiver
                    #(let #values = crate::glue::FromJava::take(cx, &mut arguments)?;)*
                    crate::glue::IntoJava::into_java(#rust_name(#scope #(#values),*), cx)
                }

                crate::glue::Native {
                    class: #class,
                    names: &[#(#names),*],
                    shorty: shorty(),
                    descriptor: #descriptor,
                    has_receiver: #has_receiver,
                    entry: &glue,
                    leaf: #leaf,
                }
            };
        }
    }
}

fn is_named(parameter: &PatType, name: &str) -> bool {
    matches!(&*parameter.pat, Pat::Ident(pattern) if pattern.ident == name)
}

fn optional(value: Option<TokenStream>) -> TokenStream {
    value.map_or_else(|| quote!(None), |value| quote!(Some(#value)))
}

fn camel_case(snake: &str) -> String {
    let mut words = snake.split('_');
    let mut name = words.next().unwrap_or_default().to_owned();
    for mut letters in words.map(str::chars) {
        name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        name.extend(letters);
    }
    name
}
