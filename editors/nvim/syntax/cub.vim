" This knows only the usual keys and cells. From Neovim 0.9 on, the language server colours a project's own too.
if exists("b:current_syntax")
  finish
endif

syntax match cubRow /^\s*1.*/ contains=cubWall,cubItem,cubDoor,cubSpawn,cubRemark
syntax match cubWall /1\+/ contained
syntax match cubItem /2\+/ contained
syntax match cubDoor /D\+/ contained
syntax match cubSpawn /[NSEW]/ contained
syntax match cubRemark /\s\(#\|\/\/\).*/ contained
syntax match cubComment /^\s*\(#\|\/\/\).*/
syntax match cubKey /^\s*\(NO\|SO\|WE\|EA\|FT\|CT\|DO\|[FCSR]\)\ze\s/ nextgroup=cubPath,cubNumbers skipwhite
syntax match cubPath /\S.*/ contained
syntax match cubNumbers /\d[0-9, ]*$/ contained

highlight default link cubWall Type
highlight default link cubItem String
highlight default link cubDoor Function
highlight default link cubSpawn Keyword
highlight default link cubRemark Comment
highlight default link cubComment Comment
highlight default link cubKey Keyword
highlight default link cubPath String
highlight default link cubNumbers Number

let b:current_syntax = "cub"
